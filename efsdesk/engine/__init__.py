"""Pieces, state, steps, actions, dice, history and masked views. Knows no game."""
