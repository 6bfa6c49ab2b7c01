"""A turn: its phases, what may be done in them, and what arrives."""
