"""Where mines go: on the borders that the enemy would cross, and above the easy level on the beaches."""

from efsdesk.board import Border, Space, link
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach
from efsdesk.opponent.area.estimates import (
    menace,
    shores,
    worth,
)
from efsdesk.opponent.area.theatre import Theatre
from efsdesk.rules.area import mines, terms
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.situation import Situation

_MOST_ON_A_BORDER = 4


def mine_a_border(now: Situation, mine: Piece) -> Advice | None:
    """The one of its own territory that the enemy is likeliest to cross."""
    if mines.cannot_lay(now, [mine]):
        return None
    space = where(mine)

    def merit(across: Space) -> float:
        laid = len(mines.fields(now).get(link(space, across), ()))
        exposed = len(now.of_kind(menace(now, space, across), "land"))
        if across in shores(now, space) and not now.is_friendly(across):
            exposed += 1
        return exposed / (1 + laid) if laid < _MOST_ON_A_BORDER else 0

    across = max(now.map.neighbours(space), key=merit, default=None)
    if across is None or not merit(across):
        return None
    reason = f"Mine the border with {now.name(across)}: the enemy would come that way"
    return Advice(mines.borders(now, [mine]).lit[across].action, reason)


def wanted(now: Situation, theatre: Theatre) -> dict[Border, int]:
    """How many more mines each of the power's threatened coasts could use: one for each unit that could land."""
    laid = mines.fields(now)
    short = {
        coast: min(_MOST_ON_A_BORDER, len(troops)) - len(laid.get(link(*coast), ()))
        for coast, troops in theatre.landings.items()
        if now.owner(coast[0]) is now.power
    }
    return {coast: count for coast, count in short.items() if count > 0}


def urgency(now: Situation, theatre: Theatre, space: Space) -> float:
    """Of mines for this territory, or for one a march away."""
    near = (space, *shores(now, space))
    needs = (count * worth(now, shore) for (shore, _), count in wanted(now, theatre).items() if shore in near)
    return max(needs, default=0)


def mine_a_beach(now: Situation, theatre: Theatre, mine: Piece) -> Advice | None:
    """Lay it on the neediest coast within its reach, or carry it there."""
    here, needs = where(mine), wanted(now, theatre)
    lit = reach(now, [mine], ROUND) if now.stage == terms.NON_COMBAT else {}
    near = [coast for coast in needs if coast[0] == here or (coast[0] in lit and coast[0] in shores(now, here))]
    if not near:
        return None
    shore, zone = max(near, key=lambda coast: needs[coast] * worth(now, coast[0]))
    if shore != here:
        return Advice(lit[shore].action, f"A mine to {now.name(shore)}, where a landing threatens")
    laying = mines.Lay((mine.id,), shore, zone)
    return None if laying.refusal(now) else Advice(laying, f"Mine the coast on {now.name(zone)}: a landing threatens")
