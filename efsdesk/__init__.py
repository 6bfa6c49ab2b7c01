"""A map editor and a refereed player for hex-and-counter wargames."""
