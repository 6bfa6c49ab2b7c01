"""What every hex game tells players at a real table."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from statistics import mode

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.display import Face
from efsdesk.engine.events.held import AWAITED
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.show.table_play import Stock, TablePlay, Term, in_runs, tally
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import capitalized, counted, in_a_row
from efsdesk.engine.zones import spaces_of, title_of, zone_title
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.setup import HexLimit
from efsdesk.rules.hexwar.show import picture
from efsdesk.rules.hexwar.show.named_zones import in_use
from efsdesk.rules.hexwar.show.panels import turns_left
from efsdesk.rules.hexwar.terms import ARRIVING, LATER, SET_UP
from efsdesk.rules.hexwar.turn.sequence import sequence_of
from efsdesk.rules.hexwar.victory.sentences import dates
from efsdesk.rules.hexwar.victory_terms import Dated
from efsdesk.rules.hexwar.words import as_title

_FEW = 3
_NOTHING = TablePlay()
_TRAITS = {"zoc": "Has a ZOC", "no-zoc": "No ZOC", "no-rebuild": "Cannot be rebuilt"}


def table_play(
    now: HexPosition,
    own: TablePlay = _NOTHING,
    needed: Mapping[str, object] = {},
    arrival: Callable[[Piece, str], str] = lambda piece, where: f"Enters at {where}",
) -> TablePlay:
    """What all games tell, added to a game's `own`.

    `needed` says of some clauses whether this scenario has a use for them. `arrival` words how a unit comes on.
    """
    titles = {stage.phase: stage.title for stage in sequence_of(now).stages(now)}
    opening = titles.get(now.state.phase) or titles.get(now.setup.start.phase or "") or next(iter(titles.values()))
    pieces, directions = now.pieces.values(), {}
    for piece in pieces:
        told = _whereabouts(now, piece, arrival), _command(now, piece), *own.directions.get(piece.id, ())
        directions[piece.id] = tuple(filter(None, told))
    clauses = {
        "ZONE-1": any(piece.box == SET_UP for piece in pieces),
        "ZONE-2": any(limit.keep_out for limit in now.setup.limits),
        "ZONE-3": any(limit.keep_in for limit in now.setup.limits),
        "ZONE-4": False,
        **needed,
    }
    return replace(
        own,
        turns=turns_left(now),
        opens_with=opening,
        sequence=tuple(titles.values()),
        terms=(*own.terms, *_limits(now)),
        places=(*_ground(now), *_zones(now), *own.places),
        theatre=_theatre(now),
        due={p.id: turn for p in pieces if p.box == LATER and (turn := now.unit(p).arrives)},
        directions=directions,
        boxes=own.boxes or ("Eliminated",),
        markers=(*_markers(now), *own.markers),
        idle_clauses=frozenset(clause for clause, used in clauses.items() if not used),
    )


def colours_of(now: HexPosition, side: str) -> str:
    """The palette that most of its counters have."""
    rules = now.scenario.rules
    return mode([rules.counter(now, p.id).face.palette for p in now.pieces.values() if p.side == side] or ["marker"])


def _places(now: HexPosition, wheres: Sequence[Where]) -> str:
    """Zones by their names, which the card explains, and hexes by their labels."""
    zones = [where for where in wheres if isinstance(where, str) and plain_name(where) in now.setup.zones]
    hexes = spaces_of(now.scenario, [where for where in wheres if where not in zones])
    labels = [in_runs(now.board, hexes)] if len(hexes) > _FEW else [now.board.title(space) for space in hexes]
    return ", ".join([*(_as_zone(title_of(now.scenario, zone)) for zone in zones), *labels])


def traits(now: HexPosition, names: Iterable[str], shown: Container[str] = ()) -> list[str]:
    """In words, but for those that the counter or its markers have `shown` already."""
    titles = _TRAITS | {name: word.title for name, word in now.scenario.rules.vocabulary.unit_traits.items()}
    return [titles.get(name) or as_title(name) for name in names if name not in shown]


def _command(now: HexPosition, piece: Piece) -> str:
    """Rules, limits and events name formations, and a counter does not show its own."""
    unit = now.unit(piece)
    return ", ".join(name for name in (unit.formation, unit.corps) if name not in ("", unit.name))


def _whereabouts(now: HexPosition, piece: Piece, arrival: Callable[[Piece, str], str]) -> str:
    unit = now.unit(piece)
    if piece.box == SET_UP:
        if around := unit.sets_up_around:
            return f"Within {counted(around[1], 'hex')} of {now.board.title(around[0])}"
        return f"Anywhere in {_places(now, unit.sets_up)}"
    if piece.box == AWAITED and unit.hex is not None:
        return f"Appears in {now.board.title(unit.hex)}, unless the event names a place"
    if piece.box in (LATER, ARRIVING) or (piece.box == AWAITED and unit.enters):
        return arrival(piece, _places(now, unit.enters) or "a supply source")
    return ""


def _ground(now: HexPosition) -> Iterator[Term]:
    land = picture.land(now)
    owned = {side: [space for space in land if now.owner(space) == side] for side in now.sides}
    first, second = sorted(now.sides, key=lambda side: len(owned[side]))
    whole = len(owned[first]) + len(owned[second]) == len(land)
    for side in (first, second):
        if owned[side]:
            rest = "All other land" if owned[first] else "All the land"
            listed = rest if whole and side == second else in_runs(now.board, owned[side])
            yield Term(f"{side_title(now, side)} ground", listed)
    for side in now.sides:
        if sources := now.listed_sources(side):
            yield Term(f"{side_title(now, side)} supply sources", in_runs(now.board, sources))


def _theatre(now: HexPosition) -> frozenset[Space]:
    """Nobody fights where a whole side may never go, so that ground is needed only for what starts or enters there."""
    lasting = (each for each in now.setup.limits if each.turn <= 1 and not (each.until or each.name))
    closed = [where for each in lasting if not (each.nation or each.units) for where in each.keep_out]
    if not closed:
        return frozenset()
    needed = {piece.space for piece in now.pieces.values()} | set(now.scenario.rules.holders(now))
    for unit in map(now.unit, now.pieces.values()):
        needed.update(spaces_of(now.scenario, [*unit.enters, *unit.sets_up]), [unit.hex])
        needed.update(now.board.grid.within(*unit.sets_up_around) if unit.sets_up_around else ())
    return frozenset(now.board.spaces) - (set(spaces_of(now.scenario, closed)) - needed)


def _limits(now: HexPosition) -> Iterator[Term]:
    for limit in now.setup.limits:
        when = dates(Dated(turn=limit.turn, until=limit.until))
        bans = [
            f"may not {verb} {_places(now, wheres)}{when} ({clause})"
            for wheres, verb, clause in ((limit.keep_out, "enter", "ZONE-2"), (limit.keep_in, "leave", "ZONE-3"))
            if wheres
        ]
        if bans and not limits.is_over(now, limit):
            yield Term(f"Limit: {limit.name}" if limit.name else "Limit", f"{_bound_by(now, limit)} {in_a_row(bans)}")


def _bound_by(now: HexPosition, limit: HexLimit) -> str:
    kinds = " ".join(filter(None, (limit.side and side_title(now, limit.side), zone_title(limit.nation)))) or "All"
    names = [now.name(now.pieces[name]) if name in now.pieces else name for name in limit.units]
    return f"{kinds} units of {in_a_row(names)}" if names else f"{kinds} units"


def _as_zone(title: str) -> str:
    """The editor's new zones are called Zone 1 and so on."""
    return title if "Zone" in title.split() else f"zone {title}"


def _zones(now: HexPosition) -> Iterator[Term]:
    for name, hexes in now.setup.zones.items():
        if name in in_use(now):
            yield Term(capitalized(_as_zone(zone_title(name))), in_runs(now.board, hexes))


def _markers(now: HexPosition) -> Iterator[Stock]:
    colours = [colours_of(now, side) for side in now.sides]
    yield from (tally(palette, "objective", "VP") for palette in colours)
    control = tuple(
        Face(palette, "objective", caption=f"{side_title(now, side)}\ncontrol")
        for side, palette in zip(now.sides, colours, strict=True)
    )
    yield Stock(control, len(now.scenario.rules.holders(now)) + 2)
