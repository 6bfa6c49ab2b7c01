"""Buying, placing, laying mines, and the moves that start no battle."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from efsdesk.board import Space, link
from efsdesk.engine.actions import Action
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach
from efsdesk.opponent.area.estimates import FAR, Front, fighters, menace, peril, to_front, ways_out, worth
from efsdesk.rules.area import economy, mines, terms
from efsdesk.rules.area.movement.march import Move
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.setup import Kind, UnitType
from efsdesk.rules.area.situation import Play, Situation

_MINES_A_TURN, _MINES_ON_A_BORDER = 2, 4
_MOST_PLANES = 4
Cover = Callable[[Situation, Piece, Space, Sequence[Piece]], float]
Site = Callable[[Situation, Piece], Space | None]


def purchase(now: Situation) -> Advice | None:
    """One unit at a time: craft for an army that cannot march to the enemy, aircraft if the sea is closed to it."""
    rows = [row for row in economy.on_sale(now) if row.cost <= now.cash(now.power)]
    plants = [space for space in sorted(now.stacks) if economy.output(now, space)]
    ordered = {row.id: economy.ordered(now, row) for row in now.facts.types.values()}
    if not plants or sum(ordered.values()) >= sum(economy.output(now, space) for space in plants):
        return None

    def cheapest(kind: str) -> UnitType | None:
        return min((row for row in rows if row.kind == kind), key=lambda row: row.cost, default=None)

    def have(kind: Kind, at: list[Space]) -> int:
        return sum(n for id, n in ordered.items() if now.facts.types[id].kind == kind) + sum(
            len(now.of_kind(now.own(s), kind)) for s in at
        )

    islands = [space for space in plants if stranded(now, space, to_front(now))]
    seas = [near for space in islands for near in now.map.neighbours(space) if now.is_sea(near)]
    blockaded = bool(seas) and all(zone in now.layer(terms.CLOSED) for zone in seas)
    foot, troops = cheapest("land"), [row for row in rows if row.kind == "land"]
    tank = max(troops, key=lambda row: row.attack, default=None)
    safe = now.power.capital is None or peril(now, now.power.capital, now.friends(now.power.capital)) < 0.3
    wishes = (
        (cheapest("air"), safe and blockaded and have("air", sorted(now.stacks)) < _MOST_PLANES, "to clear the sea"),
        (
            cheapest("craft"),
            safe and not blockaded and 2 * have("craft", islands) < have("land", islands) - 2 and bool(islands),
            "to carry the army over",
        ),
        (
            tank,
            safe and tank is not None and 3 * ordered[tank.id] + 2 < have("land", []),
            "to give the infantry some punch",
        ),
        (foot, True, "the most strength for the money"),
        (cheapest("mine"), have("mine", []) < _MINES_A_TURN, "with what is left"),
    )
    for row, wanted, why in wishes:
        if row and wanted:
            return Advice(economy.Buy(row.id), f"Buy {row.counted(1)}, {why}")
    return None


def stranded(now: Situation, space: Space, front: Front) -> bool:
    """Whether the way to the front starts over water."""
    step = min(ways_out(now, space), key=lambda way: way[1] + front.get(way[0], FAR), default=None)
    return step is not None and step[0] not in now.map.neighbours(space)


def placements(now: Situation, pieces: Sequence[Piece], site: Site) -> list[Advice]:
    """One action for each place. Each unit's `site` is chosen with those before it already placed."""
    trial, allotted = Play(now.scenario, now.state), defaultdict[Space, list[Piece]](list)
    for piece in pieces:
        if (space := site(trial.now, piece)) is not None:
            economy.Place((piece.id,), space).perform(trial)
            allotted[space].append(piece)
    return [
        Advice(
            economy.Place(ids_of(units), space), f"Place {now.listed(units)} in {now.name(space)}, where the need is"
        )
        for space, units in allotted.items()
    ]


def neediest_site(now: Situation, piece: Piece, front: Front) -> Space | None:
    def merit(space: Space) -> float:
        if now.kind(piece) == "craft":
            return 10 * stranded(now, space, front) + len(now.own(space)) / 10
        risk = 0 if now.is_sea(space) else peril(now, space, fighters(now, now.friends(space), space))
        return risk * worth(now, space) - front.get(space, FAR)

    return max(reach(now, [piece]), key=merit, default=None)


def lay_mine(now: Situation, mine: Piece) -> Advice | None:
    """On the border that the enemy is likeliest to cross."""
    if mines.cannot_lay(now, [mine]):
        return None
    space = where(mine)

    def merit(across: Space) -> float:
        laid = len(mines.fields(now).get(link(space, across), ()))
        exposed = len(now.of_kind(menace(now, space, across), "land")) + (
            not now.is_sea(across) and not now.is_friendly(across) and not now.is_neutral(across)
        )
        return exposed / (1 + laid) if laid < _MINES_ON_A_BORDER else 0

    across = max(now.map.neighbours(space), key=merit, default=None)
    if across is None or not merit(across):
        return None
    return Advice(
        mines.borders(now, [mine]).lit[across].action,
        f"Mine the border with {now.name(across)}: the enemy would come that way",
    )


def cover(now: Situation, piece: Piece, space: Space, others: Sequence[Piece]) -> float:
    """What a unit would save by joining this garrison, less what it would risk."""
    risk = peril(now, space, [*others, piece])
    saved = (peril(now, space, others) - risk) * worth(now, space)
    return saved - risk * now.type(piece).cost * (1.5 if now.kind(piece) == "air" else 0.5)


def regroup(now: Situation, piece: Piece, front: Front, cover: Cover) -> Advice | None:
    """A non-combat move: aircraft to safety, empty craft back for more, and troops to where they are needed."""
    kind, here = now.kind(piece), where(piece)
    if kind in ("sea", "gun", "factory"):
        return None

    def merit(space: Space) -> float:
        if now.is_sea(space):
            return -2 * FAR
        if kind == "craft":
            waiting = len(now.of_kind(now.own(space), "land")) - 2 * len(
                [p for p in now.of_kind(now.own(space), "craft") if p != piece]
            )
            return stranded(now, space, front) * (1 + min(4, waiting + (3 if economy.output(now, space) else 0)))
        others = [other for other in fighters(now, now.friends(space), space) if other.id != piece.id]
        homeless = FAR if kind == "air" and not now.was_friendly(space) else 0
        return cover(now, piece, space, others) - front.get(space, FAR) - homeless

    lit = reach(now, [piece], ROUND)
    risks = {
        s: sum(mines.dice_on(now, target.path)) / 2 if kind != "air" else 0
        for s, target in lit.items()
        if isinstance(target.action, Move)
    }
    space = max(risks, key=lambda s: merit(s) - risks[s], default=None)
    if space is None or merit(space) - risks[space] <= merit(here) + 0.2:
        return None
    why = {"air": "to land safely", "craft": "to fetch more troops"}.get(kind, "toward the front")
    why = why if front else "to hold it to the end"
    return Advice(
        filled(now, piece, space, lit[space].action), f"{now.listed([piece]).capitalize()} to {now.name(space)}, {why}"
    )


def filled(now: Situation, piece: Piece, space: Space, action: Action) -> Action:
    """A craft that sails anyway takes a second unit if it has room."""
    party = action.summary.pieces
    if now.of_kind(now.on_map(party), "craft") and now.kind(piece) == "land":
        mates = (
            other
            for other in now.own(where(piece))
            if other != piece and now.type(other) is now.type(piece) and not other.trail
        )
        if (mate := next(mates, None)) and (both := reach(now, [piece, mate], ROUND).get(space)):
            return both.action if len(both.action.summary.pieces) == len(party) + 1 else action
    return action
