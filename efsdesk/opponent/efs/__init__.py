"""How the computer plays the East Front Series."""
