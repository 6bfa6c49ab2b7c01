"""Formations, the roster and standing orders."""
