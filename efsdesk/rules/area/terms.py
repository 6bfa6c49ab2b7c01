"""The names of marks, notes, layers, tracks and boxes. They are part of the save format."""

SIDES = {"axis": "Axis", "allies": "Allies"}

PURCHASE, COMBAT_MOVEMENT, COMBAT = "purchase", "combat-movement", "combat"
NON_COMBAT, PLACEMENT = "non-combat-movement", "placement"
STAGES = {
    PURCHASE: "Purchase",
    COMBAT_MOVEMENT: "Combat movement",
    COMBAT: "Combat",
    NON_COMBAT: "Non-combat movement",
    PLACEMENT: "Placement",
}

# Boxes
BOUGHT, LOST = "bought", "lost"

# A mark that ends in the id of a transport or carrier.
ABOARD = "aboard:"

# All that starts with this is forgotten when a power's turn ends.
TURN = "turn:"

# Marks
ENGAGED = "turn:engaged"  # moved in combat movement, or fought
LANDED = "turn:landed"
BOARDED = "turn:boarded"
HALTED = "turn:halted"  # entered a neutral
AT_SEA_BATTLE = "turn:fought-at-sea"
LATE_LOAD = "turn:loaded-after-battle"
RETREATED = "turn:retreated"
RAIDING = "turn:raiding"
BOMBARDED = "turn:bombarded"
HIT = "turn:hit"
NEW = "turn:new"

# Notes
SWEPT = "turn:swept"  # how many borders of its trail a unit has rolled the mines of
BEACH = "turn:beach"  # the territory where cargo is to land, or where a transport unloaded

# Layers
OWNER = "owner"  # a power's place in the turn order, from 1
TAKEN = "turn:taken"
CLOSED = "turn:closed"
FLAK = "turn:flak"
FOUGHT = "turn:fought"
PRODUCED = "turn:produced"

# Tracks
POWER, STAGE, WINNER, WON_BY = "power", "stage", "winner", "won-by"
ORDERED = "turn:ordered:"
RECORD = "record:"  # then the power, "battle" or "raid", and the area


def cash_track(number: int) -> str:
    return f"cash-{number}"


def losses_track(side: str) -> str:
    return f"{side}.losses"
