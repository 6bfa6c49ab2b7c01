"""The arrows, lines and labels that the player draws on the map."""
