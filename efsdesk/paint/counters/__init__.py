"""Counters, and all else that a position lays on the map."""
