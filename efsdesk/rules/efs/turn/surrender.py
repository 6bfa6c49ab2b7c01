"""The Soviet Surrender phase (SUR-1 to SUR-5)."""

from collections.abc import Collection, Iterable

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.worksheet import Item, total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import destroy
from efsdesk.rules.efs.combat.cover import is_fortified
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import sources
from efsdesk.rules.efs.terms import AXIS, SOVIET
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.words import rolled


class Surrender(StageRules):
    def begin(self, play: Play) -> None:
        now = play.now
        if not now.free_play:
            for space in _pockets(now):
                _roll(play, now, space)


def _roll(play: Play, now: Situation, space: Space) -> None:
    """SUR-3. `now` is the position before any hex has surrendered."""
    roll, items = play.roll(10, "surrender", space), _modifiers(now, space)
    gives_up = roll + total(items) >= now.charts.surrender.roll
    verdict = "surrenders" if gives_up else "holds out"
    text = f"{now.board.title(space)} is cut off and {verdict}: {rolled(roll, int(total(items)))}"
    if items:
        causes = ", ".join(f"{item.text} {int(item.value or 0):+}" for item in items)
        text = f"{text} ({causes})"
    play.log(text, "SUR-3", *(rule for item in items for rule in item.rules), space=space, kind="roll")
    if gives_up:
        for piece in now.at(space):
            if piece.side == SOVIET and (now.profile(piece).surrenders or now.profile(piece).supply):
                destroy(play, piece.id, "SUR-3", for_good=True)


def _pockets(now: Situation) -> list[Space]:
    """SUR-1 and SUR-2: the hexes that must roll."""
    pressed = [
        space
        for space in sorted(now.held(SOVIET))
        if any(now.profile(piece).zoc for near in now.grid.neighbours(space) for piece in now.troops(near, AXIS))
    ]
    return ripe(now, pressed)


def ripe(now: Situation, spaces: Iterable[Space]) -> list[Space]:
    """Those of these Soviet hexes that would roll if an Axis unit with a ZOC were next to them."""
    liable = [
        space
        for space in spaces
        if Quality.MAJOR_CITY not in now.terrain.at(space)
        and any(now.profile(piece).surrenders for piece in now.troops(space, SOVIET))
    ]
    joined = _joined(now) if liable else ()
    return [space for space in liable if space not in joined]


def _modifiers(now: Situation, space: Space) -> list[Item]:
    """SUR-4."""
    chart, troops = now.charts.surrender, now.troops(space, SOVIET)
    elite = [item for piece in troops for item in now.profile(piece).steadfast]
    marks = {mark for piece in troops for mark in piece.marks}
    conditions = (
        ("HQ in range", chart.favourable, now.hqs_over(space, True) and not now.hqs_over(space, False)),
        ("city", chart.favourable, Quality.CITY in now.terrain.at(space)),
        ("fortification", chart.favourable, is_fortified(now, space, SOVIET)),
        ("Out of Supply", chart.out_of_supply, terms.OOS in marks),
        ("Emergency Supply", chart.emergency_supply, terms.EMERGENCY in marks and terms.OOS not in marks),
        ("only irregulars", chart.irregulars, all(now.profile(piece).irregular for piece in troops)),
    )
    items = [Item(text, size, ("SUR-4",)) for text, size, met in conditions if met]
    if elite:
        items.append(Item(elite[0].text, chart.favourable, (*(rule for item in elite for rule in item.rules), "SUR-4")))
    return items


def _joined(now: Situation) -> Collection[Space]:
    """SUR-2: the hexes that are not cut off."""
    blocked = now.held(AXIS) | now.uncontested(SOVIET)

    def free_beside(space: Space) -> list[Space]:
        return [near for near in now.grid.neighbours(space) if near not in blocked and not now.at_sea(near)]

    def open_sea(space: Space) -> bool:
        return any(now.at_sea(near) and near not in now.held(AXIS) for near in now.grid.neighbours(space))

    cities = filter(free_beside, now.terrain.hexes(Quality.MAJOR_CITY))
    ports = [space for space in now.terrain.hexes(Quality.PORT) if open_sea(space) or free_beside(space)]
    havens = [s for s in (*ports, *cities) if now.owner(s) == SOVIET]
    edges = filter(now.grid.on_edge, sources(now, SOVIET))
    return flood((space for space in (*edges, *havens) if space not in blocked), free_beside).costs
