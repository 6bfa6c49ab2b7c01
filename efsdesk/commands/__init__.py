"""The command line's commands. Each module has `add_arguments(parser)` and `run(args) -> Answer`."""
