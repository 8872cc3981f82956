"""Makes the bot's weights by self-play, on the search that ships. docs/bot.md says how to run it."""

FIRST_SEED = 1_000_000  # the benchmarks use small ones
