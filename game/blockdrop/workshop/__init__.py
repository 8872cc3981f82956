"""The Workshop, apart from its screens: what a bot runs in, its trial, its first steps and its files."""
