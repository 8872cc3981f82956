"""The subcommands of `blockdrop`. Each has `add_arguments(parser)` and `run(args) -> int`."""
