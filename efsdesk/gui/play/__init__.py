"""Playing a game. The pending prompt drives all of it, and no dialog carries game flow."""
