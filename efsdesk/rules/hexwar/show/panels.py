"""What stands round the map: the turn bar, the trays and the turn track."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.display import Tray
from efsdesk.engine.events import held
from efsdesk.engine.position import grouped
from efsdesk.engine.scoring.casualties import EXITED
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.show.turn_track import Entry, Forecast, TurnBox, TurnTrack
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.terms import ARRIVING, ELIMINATED, LATER, SET_UP
from efsdesk.rules.hexwar.turn.arrivals import listed_entries
from efsdesk.rules.hexwar.victory import sentences, showing

BOXES = {SET_UP: "To set up", ARRIVING: "Reinforcements", LATER: "Arriving later", ELIMINATED: "Eliminated"}
TurnEntry = tuple[int, Entry]
"""An entry and its turn."""


def turn_of_turns(now: HexPosition) -> str:
    return f"Turn {now.state.turn} of {turns_left(now)[-1]}"


def on_turns(turns: Sequence[int]) -> str:
    return f"On turn {', '.join(map(str, turns))}"


def box_trays(
    now: HexPosition, side: str, boxes: Mapping[str, str] = BOXES, when: Callable[[Sequence[int]], str] = on_turns
) -> Iterator[Tray]:
    """A tray for each box that holds something. `when` words the turns on which later units arrive."""
    for box, title in {**boxes, EXITED: "Exited", **held.BOXES}.items():
        if pieces := now.boxed(box, side):
            note = when(sorted({now.unit(piece).arrives or 1 for piece in pieces})) if box == LATER else ""
            yield Tray(title, side, tuple(now.scenario.rules.counter(now, piece.id) for piece in pieces), note)


def turns_left(now: HexPosition) -> range:
    return range(now.state.turn, max(now.state.turn, now.setup.turns) + 1)


def turn_track(
    now: HexPosition,
    own: Iterable[TurnEntry] = (),
    date: Callable[[int], str] = lambda turn: "",
    weather: Callable[[int], Sequence[Forecast]] = lambda turn: (),
) -> TurnTrack:
    """With the arrivals, the game's `own` entries, the events, and what there is to be won."""
    entries = defaultdict[int, list[Entry]](list)
    for turn, entry in (*_arrivals(now), *own, *_events(now)):
        entries[turn].append(entry)
    boxes = tuple(
        TurnBox(turn, date(turn), tuple(weather(turn)), (*entries[turn], *showing.entries(now, turn)))
        for turn in turns_left(now)
    )
    return TurnTrack(boxes, showing.goals(now), sentences.of_result(now.scenario))


def _events(now: HexPosition) -> Iterable[TurnEntry]:
    if not now.setup.events:
        return ()
    from efsdesk.engine.events.showing import track_entries

    return track_entries(now)


def forecast(chances: Mapping[str, Fraction | float], zone: str = "") -> Forecast:
    ranked = sorted(chances, key=lambda weather: (-chances[weather], weather))
    return Forecast(tuple((weather, float(chances[weather])) for weather in ranked), zone)


def _arrivals(now: HexPosition) -> Iterator[TurnEntry]:
    """Those that are due and have not yet entered stand in the present turn."""
    for side in now.sides:
        waiting = [*now.boxed(ARRIVING, side), *now.boxed(LATER, side)]
        for turn, pieces in grouped(waiting, lambda piece: max(now.unit(piece).arrives or 0, now.state.turn)).items():
            hexes = sorted({space for piece in pieces for space in listed_entries(now, piece)})
            yield turn, of_units(now, "arrival", "+", pieces, hexes)


def of_units(now: HexPosition, kind: str, sign: str, pieces: Sequence[Piece], spaces: Iterable[Space]) -> Entry:
    """Its title is the side, and the number of units after the `sign`."""
    side, whose = pieces[0].side, side_title(now, pieces[0].side)
    text = f"{counted(len(pieces), f'{whose} {kind}')}: {', '.join(map(now.name, pieces))}"
    counters = tuple(now.scenario.rules.counter(now, piece.id) for piece in pieces)
    return Entry(kind, f"{whose} {sign}{len(pieces)}", text, side, counters, tuple(spaces))
