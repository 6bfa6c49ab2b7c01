"""How the computer plays the area game."""
