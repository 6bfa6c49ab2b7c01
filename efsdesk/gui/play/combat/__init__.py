"""Combats in the window."""
