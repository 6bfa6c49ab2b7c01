"""The names that all hex games keep in a state. They are stored in saves, so they never change."""

# Boxes. A reinforcement waits in `LATER` until its turn, and then in `ARRIVING` until it enters the map.
SET_UP, LATER, ARRIVING, ELIMINATED = "set-up", "later", "arriving", "eliminated"

# Marks, notes, layers and tracks whose names begin so are forgotten when the turn or the stage ends.
TURN, PHASE = "turn.", "phase."

SPENT = PHASE + "spent"
"""The note of ticks spent. A piece has it once it has moved in this phase, even for nothing."""

OWNER = "owner"
"""The layer of hexes that have changed hands."""

FOUGHT, RETREATED, ATTACKED = PHASE + "fought", PHASE + "retreated", PHASE + "attacked"
"""Where attacks are fought one by one: two marks, and the layer of the hexes that have been attacked."""
