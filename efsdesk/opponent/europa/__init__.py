"""How the computer plays Europa."""
