"""Questions about a game or a file, with typed answers. Scripts get them through `Game`, and commands print them."""
