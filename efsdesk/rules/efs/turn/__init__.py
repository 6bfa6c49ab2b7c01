"""The sequence of play, and the phases that are neither movement nor combat."""
