"""Gather: the moves that give the best attack on one hex with the fewest units."""
