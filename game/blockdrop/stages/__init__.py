"""Packs of stages: the journey, the lessons, the day's twists, and those that players make."""
