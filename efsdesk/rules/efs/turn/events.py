"""What a scenario's events mean in EFS."""

from typing import cast, get_args

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.events.records import Then
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario, Unit
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import enter, to_box
from efsdesk.rules.efs.movement.airlift import points_track
from efsdesk.rules.efs.opening import add_units
from efsdesk.rules.efs.setup import EfsUnit, Side, Weather
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.mechanisms import HoldsUnits
from efsdesk.rules.efs.special.roster import SPECIALS
from efsdesk.rules.efs.turn.reinforcements import depot_sites, make_available
from efsdesk.rules.efs.turn.weather import set_weather
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.turn.events import HexEvents

_AIRCRAFT = ("fighter", "bomber")
_GROUNDED = (terms.FLOWN, terms.DAMAGED, terms.DESTROYED)
_MOST_ASPS = 50
_HOLDING = [special.marker for special in SPECIALS if isinstance(special, HoldsUnits)]
_CARRIERS = {terms.AXIS: "msu", terms.SOVIET: "wagon"}


class EfsEvents(HexEvents[Situation]):
    weathers = get_args(Weather)
    stocks = {
        "supply": {"asp": "Attack Supply point"},
        "replacements": {"type-i": "type I replacement point", "type-a": "type A replacement point"},
        "air": {"ready": "ready air unit", "transport": "air transport point"},
    }

    def weather(self, now: Situation) -> str:
        return now.weather

    def set_weather(self, draft: Play, weather: str) -> None:
        set_weather(draft, weather, storms=False, lingering=False)

    def suits(self, now: Situation, piece: Piece, space: Space) -> bool:
        afloat = now.profile(piece).mobility == "water"
        return afloat or Quality.WATER not in now.terrain.at(space)

    def is_placed(self, now: Situation, piece: Piece) -> bool:
        return not now.profile(piece).air

    def place(self, draft: Play, id: str, space: Space) -> None:
        enter(draft, id, [space], "placed", draft.now.unit(draft.piece(id)).facing)

    def make_available(self, draft: Play, id: str) -> None:
        make_available(draft, id)

    def has_entry(self, scenario: Scenario, unit: Unit) -> bool:
        return unit.type in _AIRCRAFT or super().has_entry(scenario, unit)

    def is_in_play(self, now: Situation, piece: Piece) -> bool:
        return super().is_in_play(now, piece) or piece.box in (terms.READY, terms.FLOWN, terms.DAMAGED, terms.MISSION)

    def is_held(self, piece: Piece) -> bool:
        return super().is_held(piece) or any(marker in piece.marks for marker in _HOLDING)

    def release(self, draft: Play, id: str) -> None:
        super().release(draft, id)
        draft.unmark([id], *_HOLDING)

    def grant(self, draft: Play, stock: str, kind: str, amount: int, then: Then) -> str:
        side = plain_name(then.side)
        if stock == "supply":
            return _deliver(draft, side, amount, then) if amount > 0 else _take_supply(draft, side, -amount)
        if kind == "ready":
            return _ready_aircraft(draft, side, amount)
        track = points_track(side) if stock == "air" else f"{side}.{kind}"
        draft.set(track, max(0, draft.now.number(track) + amount))
        return ""

    def stock_fault(self, scenario: Scenario, then: Then) -> str | None:
        if then.supply > _MOST_ASPS:
            return f"an event brings at most {_MOST_ASPS} Attack Supply points, since each is a counter"
        return super().stock_fault(scenario, then)


def _deliver(play: Play, side: str, amount: int, then: Then) -> str:
    """The counter mix is no limit to what an event gives."""
    now = play.now
    wanted = depot_sites(now, side) if then.at is None else spaces_of(now.scenario, then.at)
    sites = [space for space in wanted if space not in now.held(terms.foe(side)) and not now.at_sea(space)]
    if not sites:
        return ", but the enemy holds the place of delivery"
    site = min(sites, key=lambda space: sum(now.grid.distance(space, troops) for troops in now.held(side)))
    unit_type = cast(type[EfsUnit], now.scenario.rules.unit_type)
    first = len(now.pieces)
    numbers = range(first, first + amount - len(now.boxed(terms.POOL, side)))
    carrier = unit_type(id="", name="MSU", side=cast(Side, side), type=_CARRIERS[side])
    add_units(play, [replace(carrier, id=f"event-msu-{n}") for n in numbers])
    for piece in play.now.boxed(terms.POOL, side)[:amount]:
        enter(play, piece.id, [site], "placed")
    return f" in {now.board.title(site)}"


def _take_supply(play: Play, side: str, amount: int) -> str:
    lost = [piece for piece in play.now.placed(side) if play.now.profile(piece).supply][:amount]
    for piece in lost:
        to_box(play, piece.id, terms.POOL)
    return "" if len(lost) == amount else f", but had only {len(lost)}"


def _ready_aircraft(play: Play, side: str, amount: int) -> str:
    """The least harmed are made ready first, and those that are taken away count as flown."""
    now = play.now
    boxes, to = (_GROUNDED, terms.READY) if amount > 0 else ((terms.READY,), terms.FLOWN)
    moved = [piece for box in boxes for piece in now.boxed(box, side) if now.profile(piece).air][: abs(amount)]
    for piece in moved:
        to_box(play, piece.id, to)
    if moved:
        return f": {now.names(moved)}"
    return ", but has none to make ready" if amount > 0 else ", but has none to ground"
