"""Drills: exercises that are dealt from a seed and judged by search. Start at `drill.py`."""
