"""The part of a set-up card that both sides read: the game's length, its terms, its turns and how it is won."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from efsdesk.board import Space
from efsdesk.engine.show.table_play import Term, in_runs
from efsdesk.engine.show.turn_track import Entry
from efsdesk.engine.wording import capitalized, counted
from efsdesk.engine.zones import zone_title
from efsdesk.paint.pages.legend import gist
from efsdesk.paint.pages.page import GUTTER, column_width
from efsdesk.paint.pages.parts import FAINT
from efsdesk.paint.pages.provisions import Provisions
from efsdesk.paint.pages.rows import Row, heading_row, in_lines, section_rows, side_by_side, text_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pages.tables import Table, table_rows

_MOST_IN_ONE_COLUMN = 8
PRINTED_MARKERS = ("objective", "exit", "sudden-death", "supply-source")
"""They never move, so they are told as terms of the scenario, and a kit's map has them printed on it."""


def scenario_rows(scene: Scene, given: Provisions, width: float) -> list[Row]:
    subject = scene.subject
    conditions = [f"• {condition.text}" for condition in given.conditions]
    notice = [Row(3), *text_rows(subject.notice, width, 2.6, FAINT)] if subject.notice else []
    return [
        *_headed("The game", Table((), [*_course(scene, given), *given.table.terms]), width),
        *_headed(f"{subject.vocabulary.turn} record", _turn_record(scene, given), width),
        *section_rows("Victory conditions", conditions, width, gap=0.6),
        *section_rows("Events", given.events, width, gap=1.5),
        *_headed("Markers on the map", Table((), _markers(scene)), width),
        *_headed("Ground, supply and zones", Table((), given.table.places), width),
        *_score_rows(subject.standing(scene.done), width),
        *notice,
    ]


def length_of(scene: Scene, given: Provisions) -> str:
    """Such as "8 turns, from 10 July 1941 to 24 July 1941"."""
    turns, word = given.table.turns, scene.subject.vocabulary.turn.lower()
    if not turns:
        return ""
    text = counted(len(turns), word) + (f" ({word}s {turns[0]} to {turns[-1]})" if turns[0] > 1 else "")
    dates = [box.date for box in given.turns if box.date]
    return f"{text}, from {dates[0]} to {dates[-1]}" if dates[1:] else ", ".join([text, *dates])


def _headed(title: str, table: Table, width: float) -> list[Row]:
    # The table's own top line takes the place of the heading's.
    return [heading_row(title, width)._replace(height=8), *table_rows(table, width), Row(1)] if table.cells else []


def _score_rows(lines: Sequence[str], width: float) -> list[Row]:
    """A long score sheet has its lines two abreast."""
    if len(lines) <= _MOST_IN_ONE_COLUMN:
        return section_rows("Score", lines, width)
    half = column_width(width, 2)
    rows = [side_by_side([text_rows(line, half) for line in pair], half + GUTTER) for pair in in_lines(lines, 2)]
    return [heading_row("Score", width), *rows]


def _course(scene: Scene, given: Provisions) -> Iterator[Term]:
    table = given.table
    if table.turns:
        yield Term("Length", length_of(scene, given))
        skipped = "" if table.opens_with.endswith(table.sequence[0]) else ". Its earlier phases are not played"
        yield Term("Play begins", f"{scene.subject.turn_title(table.turns[0])}, {table.opens_with}{skipped}")
    if given.options:
        yield Term("Options in force", "\n".join(str(option) for option in given.options if option.on) or "None")


def _turn_record(scene: Scene, given: Provisions) -> Table:
    """Columns that would be empty are left out, and so is the table if only the turns' numbers remain."""
    words, boxes = scene.subject.vocabulary, given.turns
    columns = [
        ("Date", [box.date for box in boxes]),
        ("Weather", [given.table.weather.get(box.turn, "") for box in boxes]),
        *((name, [_brought(box.entries, side) for box in boxes]) for side, name in words.sides.items()),
        ("Also", [_brought(box.entries, "") for box in boxes]),
    ]
    kept = [(words.turn, [str(box.turn) for box in boxes]), *(column for column in columns if any(column[1]))]
    cells = list(zip(*(texts for _, texts in kept), strict=True)) if kept[1:] else []
    return Table([title for title, _ in kept], cells, 2.7)


def _brought(entries: Sequence[Entry], side: str) -> str:
    def told(entry: Entry) -> str:
        if entry.kind == "arrival":
            return counted(len(entry.counters), "reinforcement")
        if entry.kind == "withdrawal":
            return f"Withdraw {', '.join(counter.name for counter in entry.counters)}"
        return entry.text.partition(" receives ")[2] if entry.kind == "delivery" else entry.title

    return "\n".join(told(entry) for entry in entries if entry.side == side)


def _markers(scene: Scene) -> list[Term]:
    """Each kind of thing on the map that is no counter, with all its places."""
    picture, board = scene.snapshot.picture, scene.board
    spaces: defaultdict[str, list[Space]] = defaultdict(list)
    places: defaultdict[str, list[str]] = defaultdict(list)
    for marker in picture.markers:
        if marker.space in scene.spaces and marker.symbol not in PRINTED_MARKERS:
            places[gist(marker.meaning) or marker.symbol].append(board.title(marker.space))
    for space, holding in sorted(picture.holdings.items()):
        if space in scene.spaces:
            places[f"Held by {holding.name}"].append(board.label(space))
    for field in picture.minefields:
        if field.space in scene.spaces:
            laid = f"{field.count} in {board.label(field.space)} facing {board.label(field.across)}"
            places[f"Mines of {field.owner.name}"].append(laid)
    for a, b in picture.crossings:
        places["Pontoon bridge"].append(f"{board.label(a)}/{board.label(b)}")
    for line in picture.overlay.lines:
        ends = f"{board.label(line.spaces[0])} to {board.label(line.spaces[-1])}"
        places[capitalized(line.style.replace("-", " "))].append(ends)
    named = set(map(zone_title, scene.subject.setup.zones))
    for zone in (*picture.overlay.zones, *scene.snapshot.overlay.zones):
        if zone.meaning not in named:
            spaces[zone.meaning] += zone.spaces & scene.spaces
    listed = {topic: ", ".join(found) for topic, found in places.items()}
    listed |= {topic: in_runs(board, found) for topic, found in spaces.items() if found}
    return [Term(topic.rstrip("."), text) for topic, text in listed.items()]
