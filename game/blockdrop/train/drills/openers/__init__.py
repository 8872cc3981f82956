"""Openers: set ways to stack the first bags. Start at `drill.py`. `book.py` has the built-in ones."""
