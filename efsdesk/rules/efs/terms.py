"""Names that the rule modules share. They are stored in saves, so they never change."""

from efsdesk.rules.hexwar import terms as kit

AXIS, SOVIET = "axis", "soviet"
SIDES = (AXIS, SOVIET)
DRY, MUD, FROST, SNOW = "dry", "mud", "frost", "snow"
NO_RETREAT, ADDITIONAL_RETREAT = "no-retreat", "additional-retreat"

# Boxes
SET_UP, LATER, ARRIVING, ELIMINATED = kit.SET_UP, kit.LATER, kit.ARRIVING, kit.ELIMINATED
CADRE, POOL, OUT = "cadre", "pool", "out"
READY, FLOWN, DAMAGED, DESTROYED, MISSION = "ready", "flown", "damaged", "destroyed", "mission"

# Marks that stand until a rule removes them
EMERGENCY = "emergency-supply"
OOS = "out-of-supply"
OVERRUN = "overrun"
DO_NOT_MOVE = "do-not-move"
NON_OP = "non-op"
DUMP = "dump"
UNTRIED = "untried"
ACTIVATED = "activated"
DISBANDED = "disbanded"
LASTING_MARKS = (NON_OP, DISBANDED, DUMP, ACTIVATED, OVERRUN, DO_NOT_MOVE, EMERGENCY, OOS)
"""A set-up gives these as traits."""
COUNTER = "counter."
"""Marks named with this stay on a piece when it leaves the map."""

# Marks, notes, layers and tracks named with one of these are cleared when that span of the game ends.
TURN, PHASE, BATTLE = kit.TURN, kit.PHASE, "battle."
MOVED = TURN + "moved"
FED = TURN + "supplied"
BY_RAIL = TURN + "rail"
BY_STRATEGIC = TURN + "strategic"
HALTED = PHASE + "halted"
FOUGHT = BATTLE + "fought"
ROUTED = BATTLE + "retreated"
SPENT = kit.SPENT

# Layers
OWNER = kit.OWNER
CONVERTED = "converted"
BREACHED = "breached"
INTERDICTION = "interdiction"
SUPPLIED_OBJECTIVES = "objectives-supplied"
"""The places that were in supply when the latest Axis Engineering phase ended."""

# Tracks
VP = "vp"
MANDATED = "mandated"


def foe(side: str) -> str:
    return SOVIET if side == AXIS else AXIS
