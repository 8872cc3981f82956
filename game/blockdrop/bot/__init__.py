"""Our bot, and the hints and reviews built on it. It sees only what a player sees, and uses no floats."""
