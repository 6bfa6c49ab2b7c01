"""The map that tells the situation: the front, ground held, objectives, pockets and strength marks."""
