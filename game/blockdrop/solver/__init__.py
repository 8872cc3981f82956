"""An exact solver of perfect clears, which uses the engine's own moves. Start at `search.py`."""
