"""Training without its screens: the practice board, the finesse trainer and drills."""
