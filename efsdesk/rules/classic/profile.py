"""What follows from a counter's type, traits and values (CL-GEN-1, CL-GEN-2)."""

from functools import lru_cache
from typing import NamedTuple

from efsdesk.rules.classic.setup import ClassicUnit
from efsdesk.rules.hexwar.values import Values, parse_values

MARKER = "marker"
_MOTORIZED = {"armor", "tank", "mechanized", "motorized-infantry", "recon"}


class Profile(NamedTuple):
    """`ladder` has its values at each step, from full strength down."""

    ladder: tuple[Values, ...]
    motorized: bool
    mobile: bool
    mountaineers: bool
    bridges: bool
    exerts_zoc: bool
    stacks: bool


def profile_of(unit: ClassicUnit) -> Profile:
    return _profile(unit.type, unit.traits, unit.values, unit.back, unit.steps)


@lru_cache(maxsize=1024)
def _profile(type: str, traits: tuple[str, ...], values: str, back: str, steps: int | None) -> Profile:
    motorized = type in _MOTORIZED or "motorized" in traits
    front, reduced = parse_values(values) or Values(0, 0, 0), parse_values(back)
    return Profile(
        ladder=(front, *_dwindling(reduced, (steps or 2) - 1)) if reduced else _dwindling(front, steps or 1),
        motorized=motorized,
        mobile=motorized or type == "cavalry" or "mobile" in traits,
        mountaineers=type == "mountain-infantry" or "mountain" in traits,
        bridges=type == "bridge" or "bridging" in traits,
        exerts_zoc=type not in ("bridge", MARKER) and "no-zoc" not in traits,
        stacks=type not in ("bridge", MARKER) and "no-stacking" not in traits,
    )


def _dwindling(first: Values, steps: int) -> tuple[Values, ...]:
    return tuple(first.weakened(lost, steps) for lost in range(steps))
