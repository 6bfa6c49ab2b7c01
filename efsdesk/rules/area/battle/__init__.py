"""Battles and their chances."""
