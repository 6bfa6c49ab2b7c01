"""The window. It never asks which ruleset it has, and shows only masked views."""
