"""Writing a bot, and running it."""
