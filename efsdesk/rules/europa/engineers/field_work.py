"""What MPs can be spent on in a hex: regauging, a temporary airfield, repair and damage.

EUR-2, EU-CON-3, EU-DMG-1 to EU-DMG-3. How they are paid is in labor.py.
"""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.engineers import crews, ports, regauging
from efsdesk.rules.europa.engineers.projects import airfield_site, easy_ground
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import TICKS, foe

RAILWAY_WORK, REPAIR, DAMAGE = "Regauging", "Repair", "Damage"
NO_BRIDGE_OPTION = refuse("Bridges are demolished only under the option", "EU-DMG-1")
_HARMS = {"railway": "Break", "bridge": "Demolish"}
_REPAIR_RULES = {"bridge": ("EU-DMG-2",), "port": ("EU-DMG-1", "EU-DMG-3")}


class FieldJob(Struct, frozen=True):
    """One thing that could be done in a hex. `closed` is why nobody can do it now, and `cost` is in ticks."""

    task: str
    verb: str
    group: str
    cost: int
    rules: tuple[str, ...]
    unfit: Callable[[Situation, Piece], Refusal | None]
    closed: Refusal | None
    complete: Callable[[Play], None]


class _Structure(Struct, frozen=True):
    """What can take hits in a hex: its railway, airbase, port or a bridge. `key` tells one bridge from another."""

    kind: str
    key: str
    title: str
    hits: int
    most: int
    set_hits: Callable[[int, Play], None]
    beyond_harm: Refusal | None = None
    beyond_repair: Refusal | None = None


def _anyone(now: Situation, piece: Piece) -> Refusal | None:
    return None


def _not_a_track_layer(now: Situation, piece: Piece) -> Refusal | None:
    return None if crews.is_railroad_engineer(now, piece) else crews.not_a_builder(now, piece)


def _not_a_supplied_builder(now: Situation, piece: Piece) -> Refusal | None:
    unsupplied = refuse("The builder is out of supply", "EU-CON-3") if now.unsupplied(piece) else None
    return crews.not_a_builder(now, piece) or unsupplied


@cached
def field_jobs(now: Situation, side: str, space: Space) -> dict[str, FieldJob]:
    """By task."""
    return {job.task: job for job in _jobs(now, side, space)}


def _jobs(now: Situation, side: str, space: Space) -> Iterator[FieldJob]:
    chart, poor = now.charts.labor, now.poor_weather(space)
    scale = 2 * TICKS if poor else TICKS
    weather = ("EU-CON-4",) if poor else ()

    def unowned(rule: str) -> Refusal | None:
        return None if now.owner(space) == side else refuse(crews.NOT_OWNED, rule)

    yield FieldJob(
        "temporary-airfield",
        "Build a temporary airfield",
        crews.CONSTRUCTION,
        chart.temporary_airfield[0 if easy_ground(now, space) else 1] * scale,
        ("EU-CON-3", *weather),
        _not_a_supplied_builder,
        airfield_site(now, space, replacing=False) or unowned("EU-CON-3"),
        lambda play: play.paint(terms.AIRFIELD, {space: terms.TEMPORARY}),
    )
    yield FieldJob(
        "regauge",
        "Regauge this hex",
        RAILWAY_WORK,
        regauging.cost(now, space),
        ("EUR-2",),
        regauging.unfit,
        regauging.unfit_site(now, side, space),
        lambda play: regauging.convert(play, space),
    )
    here = list(_structures(now, side, space))
    for thing in here:
        if not thing.hits:
            continue
        yield FieldJob(
            f"repair.{thing.key}",
            f"Repair a hit on {thing.title}" if thing.most > 1 else f"Repair {thing.title}",
            REPAIR,
            chart.repair[thing.kind] * scale,
            (*_REPAIR_RULES.get(thing.kind, ("EU-DMG-1",)), *weather),
            _not_a_track_layer if thing.kind == "railway" else crews.not_a_builder,
            thing.beyond_repair or unowned("EU-DMG-2"),
            partial(thing.set_hits, thing.hits - 1),
        )
    for thing in here:
        wrecked = refuse("It can take no more hits", "EU-DMG-3" if thing.most > 1 else "EU-DMG-2")
        yield FieldJob(
            f"damage.{thing.key}",
            f"{_HARMS.get(thing.kind, 'Damage')} {thing.title}",
            DAMAGE,
            chart.damage[thing.kind] * TICKS,
            ("EU-DMG-1",),
            crews.not_a_builder if thing.kind == "port" else _anyone,
            thing.beyond_harm or (wrecked if thing.hits >= thing.most else None),
            partial(thing.set_hits, thing.hits + 1),
        )


def _structures(now: Situation, side: str, space: Space) -> Iterator[_Structure]:
    def counting(layer: str, hits: int, play: Play) -> None:
        play.paint(layer, {space: hits or None})

    def set_break(hits: int, play: Play) -> None:
        play.paint(terms.BREAK, {space: terms.YES if hits else None})
        if not hits:
            play.paint(terms.NEW_TRACK, {space: 1})

    if railways.has_track(now, space):
        yield _Structure("railway", "railway", "the railway", now.count(terms.BREAK, space), 1, set_break)
    if now.airbase(space):
        most = now.charts.labor.capacity["airbase"]
        hits = min(most, now.count(terms.AIRBASE_HITS, space))
        yield _Structure("airbase", "airbase", "the airbase", hits, most, partial(counting, terms.AIRBASE_HITS))
    if now.port(space):
        ruin = refuse("A destroyed port must be rebuilt first", "EUP-2") if ports.destroyed(now, space) else None
        hits, most = ports.hits(now, space), ports.full_capacity(now, space)
        yield _Structure("port", "port", "the port", hits, most, partial(counting, terms.PORT_HITS), beyond_repair=ruin)
    for way, far in enumerate(now.grid.around(space)):
        if far is not None and now.river(space, far) and now.board.routes_at(space, far):
            safe = None
            if not now.option("bridge-demolition"):
                safe = NO_BRIDGE_OPTION
            elif now.owner(far) == now.first_owner(space) == foe(side):
                safe = refuse("The bridge is the enemy's", "EU-DMG-1")
            title, down = f"the bridge to {now.board.title(far)}", int(now.demolished(space, far))
            yield _Structure("bridge", f"bridge-{way}", title, down, 1, partial(set_bridge, space, far), safe)


def set_bridge(a: Space, b: Space, hits: int, play: Play) -> None:
    low, bit = play.now.bridge_bit(a, b)
    others = play.now.count(terms.BRIDGES, low) & ~bit
    play.paint(terms.BRIDGES, {low: (others | bit if hits else others) or None})
