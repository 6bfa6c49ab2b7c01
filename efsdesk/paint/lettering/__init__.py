"""The typeface, and the names on a map."""
