"""Training without its screens: the practice board, the finesse trainer, lessons and drills."""
