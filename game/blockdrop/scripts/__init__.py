"""Modes that players write in Python. The well that they change is in play/scripted.py."""
