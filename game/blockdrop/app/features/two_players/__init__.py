"""Two_players."""
