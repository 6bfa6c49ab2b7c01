"""How the area game looks."""
