"""The Workshop without its screens: the sandbox, trials, the tutorial, and bots as files and links."""
