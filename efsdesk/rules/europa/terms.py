"""The names in a Europa state. They are part of the save format."""

from fractions import Fraction
from functools import lru_cache

from efsdesk.engine.worksheet import figure
from efsdesk.rules.hexwar import terms as kit

AXIS, ALLIED = SIDES = ("axis", "allied")
CLEAR, MUD, FROST, SNOW = WEATHERS = ("clear", "mud", "frost", "snow")
INITIAL, MOVEMENT, COMBAT, EXPLOITATION = PHASES = ("initial", "movement", "combat", "exploitation")
STANDARD, BROAD = GAUGES = ("standard", "broad")

TICKS = 12
"""MPs are counted in twelfths, which holds a rail hex (1/6) and a twice-halved MA exactly."""

RAIL, LOW_RAIL = "high-capacity", "low-capacity"
"""The grades of track."""

# Boxes
ARRIVING, LATER, ELIMINATED = kit.ARRIVING, kit.LATER, kit.ELIMINATED

# Marks, notes, layers and tracks whose names begin so are forgotten when the phase or the player turn ends.
PHASE, TURN = kit.PHASE, kit.TURN

# Marks and notes
UNSUPPLIED = ("u-1", "u-2", "u-3", "u-4")
UNSUPPLIED_SINCE = "unsupplied-since."
"""Followed by the side in whose initial phase the unit was first found without supply."""
EXCESS = "excess"
SLOWED = "work.slowed"
FOUGHT, RETREATED = kit.FOUGHT, kit.RETREATED
HALF_MP, ADMINISTRATIVE = PHASE + "half-mp", PHASE + "administrative"
MOVED, RAILED = PHASE + "moved", PHASE + "railed"
SPENT, LOAD = kit.SPENT, "load"

# Layers
OWNER, FIRST_OWNER, GAINED = kit.OWNER, "first-owner", TURN + "gained"
FORT, RAZED = "fort", "razed"
GAUGE, UPGRADED, ROAD_TRACK, BREAK, NEW_TRACK = "gauge", "upgraded", "road-track", "break", TURN + "new-track"
AIRFIELD, AIRBASE_HITS = "airfield", "airbase-hits"
PERMANENT, TEMPORARY = "permanent", "temporary"
PORT_HITS, DESTROYED = "port-hits", "port-destroyed"
BRIDGES = "demolished-bridges"
RESOURCES = "resource-points"
ATTACKED, GUARDED, GARRISONED = kit.ATTACKED, PHASE + "guarded", PHASE + "garrisoned"

# Tracks
WEATHER, OPTION = "weather", "option."
YES = "yes"


def foe(side: str) -> str:
    return ALLIED if side == AXIS else AXIS


def starting_states(side: str) -> dict[str, str]:
    """The traits that say how a side's unit starts, each with the mark that it becomes and that play can change."""
    levels = {mark: mark for mark in UNSUPPLIED}
    return levels | {"cut-off-in-enemy-turn": UNSUPPLIED_SINCE + foe(side), "excess": EXCESS, "slowed": SLOWED}


def in_mp(ticks: int) -> Fraction:
    return Fraction(ticks, TICKS)


@lru_cache(maxsize=1024)
def mp(ticks: int) -> str:
    """A number of MPs as players write it: 2½, 4 1/6."""
    whole, part = divmod(in_mp(ticks), 1)
    return f"{whole} {part}" if whole and part and part.denominator not in (2, 4) else figure(in_mp(ticks))
