"""What can take hits in a hex: its railway, airbase, port and bridges (EU-DMG-1 to EU-DMG-3)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import foe

NO_BRIDGE_OPTION = refuse("Bridges are demolished only under the option", "EU-DMG-1")


class Structure(NamedTuple):
    """Something that can take hits. `key` tells one bridge from another."""

    kind: str
    key: str
    title: str
    hits: int
    most: int
    set_hits: Callable[[int, Play], None]
    beyond_harm: Refusal | None = None
    beyond_repair: Refusal | None = None


def structures(now: Situation, side: str, space: Space) -> Iterator[Structure]:
    def counting(layer: str, hits: int, play: Play) -> None:
        play.paint(layer, {space: hits or None})

    def set_break(hits: int, play: Play) -> None:
        play.paint(terms.BREAK, {space: terms.YES if hits else None})
        play.paint(terms.NEW_TRACK, {} if hits else {space: 1})

    if railways.has_track(now, space):
        yield Structure("railway", "railway", "the railway", now.count(terms.BREAK, space), 1, set_break)
    if now.airbase(space):
        most = now.charts.labor.capacity["airbase"]
        hits = min(most, now.count(terms.AIRBASE_HITS, space))
        yield Structure("airbase", "airbase", "the airbase", hits, most, partial(counting, terms.AIRBASE_HITS))
    if now.port(space):
        ruin = refuse("A destroyed port must be rebuilt first", "EUP-2") if ports.destroyed(now, space) else None
        hits, most = ports.hits(now, space), ports.full_capacity(now, space)
        yield Structure("port", "port", "the port", hits, most, partial(counting, terms.PORT_HITS), beyond_repair=ruin)
    for way, far in enumerate(now.grid.around(space)):
        if far is not None and now.river(space, far) and now.board.routes_at(space, far):
            safe = None
            if not now.option("bridge-demolition"):
                safe = NO_BRIDGE_OPTION
            elif now.owner(far) == now.first_owner(space) == foe(side):
                safe = refuse("The bridge is the enemy's", "EU-DMG-1")
            title, down = f"the bridge to {now.board.title(far)}", int(now.demolished(space, far))
            yield Structure("bridge", f"bridge-{way}", title, down, 1, partial(set_bridge, space, far), safe)


def set_bridge(a: Space, b: Space, hits: int, play: Play) -> None:
    low, bit = play.now.bridge_bit(a, b)
    others = play.now.count(terms.BRIDGES, low) & ~bit
    play.paint(terms.BRIDGES, {low: (others | bit if hits else others) or None})
