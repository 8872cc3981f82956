"""Bots that other people write, each wrapped as a `Mind` (bot/mind.py)."""
