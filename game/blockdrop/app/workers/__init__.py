"""Other Pythons, each in a worker: the helper, which thinks for the game, and the Workshop's sandbox."""
