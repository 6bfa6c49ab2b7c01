"""Victory (EU-SEQ-5)."""

from efsdesk.engine.display import Outcome
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.setup import Objective
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import ALLIED, AXIS


def worth(now: Situation, place: Objective) -> int:
    return place.points + (place.port_points if ports.working(now, place.hex) else 0)


def total(now: Situation, side: str) -> int:
    return sum(worth(now, place) for place in now.setup.victory.places if now.owner(place.hex) == side)


def points_by_side(now: Situation) -> dict[str, int]:
    return {side: total(now, side) for side in (AXIS, ALLIED)}


def outcome(now: Situation) -> Outcome:
    axis, allied = total(now, AXIS), total(now, ALLIED)
    winner = None if axis == allied else AXIS if axis > allied else ALLIED
    lines = []
    for place in now.setup.victory.places:
        owner, missed = now.owner(place.hex), place.points + place.port_points - worth(now, place)
        held = f"{worth(now, place)} VP {f'to the {owner.capitalize()} side' if owner else 'to nobody'}"
        lines.append(f"{now.board.title(place.hex)}: {held}{f'; a working port would add {missed}' * bool(missed)}")
    lines.append(f"Axis {axis}, Allied {allied} (EU-SEQ-5).")
    return Outcome(winner, f"{winner.capitalize()} victory" if winner else "A draw", tuple(lines))
