"""Edits to maps and scenarios, and geography to hexes. No Qt."""
