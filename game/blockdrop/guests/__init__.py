"""Bots that people write: a `choose(game)` as a mind, and what passes to it in another process."""
