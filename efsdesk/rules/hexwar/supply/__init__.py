"""Supply in any game of hexes. Sets of hexes are bits, so that a whole front takes a step at once.

A game takes steps from the `ground`, narrows them by the `forces` on the map, and makes a `net` of them.
`cuts` tells why a hex is not in it.
"""
