"""In a game that names its own sides and phases, all that refers to them follows a change."""

from collections.abc import Mapping
from functools import partial

from efsdesk.editing.design import Design, EditError
from efsdesk.editing.events.following import NAMING_UNITS
from efsdesk.editing.texts import Spot, reworded
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.wording import capitalized

_NAMING_SIDES = {"side", "wins", *NAMING_UNITS}
_NAMING_PHASES = {"phase", "sequence"}
"""Keys whose type is plain text, since they can hold other names too."""


def with_sides_followed(before: Design, after: Design) -> Design:
    """Raises `EditError` if the new sides or phases make no game."""
    keys = before.rules.shaping_keys
    if all(getattr(before.setup, key) == getattr(after.setup, key) for key in keys):
        return after
    old, new = before.rules.vocabulary.sides, after.rules.vocabulary.sides
    names = dict(zip([side for side in old if side not in new], [side for side in new if side not in old], strict=True))
    renamed = after.with_setup(reworded(after.setup, partial(_renamed, names), before.rules.setup_type))
    design = renamed.with_setup(reworded(renamed.setup, _unless_a_lost_phase, renamed.rules.setup_type))
    for problem in design.rules.problems(design.scenario()):
        if problem.severity == "error" and problem.place[:1] in [(key,) for key in keys]:
            raise EditError(capitalized(problem.message))
    return design


def _renamed(names: Mapping[str, str], text: str, spot: Spot) -> str:
    lists_the_sides = len(spot.options) == 2 and not names.keys().isdisjoint(spot.options)
    if spot.label:
        return names.get(text, text) if lists_the_sides or spot.key == "nations" else text
    if spot.key in _NAMING_PHASES:
        # The longest first, since one side's name may begin with the other's.
        for side in sorted(names, key=len, reverse=True):
            if plain_name(text).startswith(f"{side}-"):
                return names[side] + plain_name(text).removeprefix(side)
    return names.get(plain_name(text), text) if lists_the_sides or spot.key in _NAMING_SIDES else text


def _unless_a_lost_phase(text: str, spot: Spot) -> str | None:
    """The opening and the hints can name only a phase that there is."""
    return None if spot.key == "phase" and spot.options and text not in spot.options else text
