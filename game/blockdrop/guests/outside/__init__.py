"""Bots in processes of their own: a `.py` file, or a program that speaks TBP. The page has none of this."""
