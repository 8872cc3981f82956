"""What the screens that show a game share: a live game with its pause, a training board, and results."""
