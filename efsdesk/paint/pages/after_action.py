"""The after-action report: the start, then a map for each turn with its combats and the player's notes."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE
from efsdesk.engine.chronicle import Combat, combats
from efsdesk.engine.game import Game
from efsdesk.engine.journal import Note, side_of
from efsdesk.engine.wording import paragraphs
from efsdesk.paint.lettering.fonts import LEFT, draw_text, wrapped
from efsdesk.paint.output.options import ExportError, Options
from efsdesk.paint.pages.margins import footer_rows, title_rows
from efsdesk.paint.pages.page import (
    FAINT,
    INK,
    MARGIN,
    Document,
    Row,
    Surface,
    heading_row,
    height_of,
    kept_with_next,
    paginated,
    paper_sizes,
    section_rows,
    text_rows,
)
from efsdesk.paint.pages.scene import Scene, share_a_frame
from efsdesk.paint.pens import draw_box, grown, square
from efsdesk.paint.subject import Subject

# The share of a page's height that a map takes: less where that keeps the text on the same page.
_LEAST_MAP, _MOST_MAP = 0.48, 0.7
_MARGINS = 58.0
_LARGEST_HEX = 20.0
_INDENT, _TEXT = 7.0, 2.8
_COMBAT_INK = "#b3261e"
_PLAYED_BY = {
    "person": "a person",
    "computer:easy": "the computer (easy)",
    "computer": "the computer (normal)",
    "computer:hard": "the computer (hard)",
    "defense": "a person, with the computer defending",
}


def after_action(subject: Subject, options: Options) -> Document:
    if not subject.has_units:
        raise ExportError("a map has no turns to report; name a saved game")
    game, size = subject.game, paper_sizes(options)[0]
    width, fought = size[0] - 2 * MARGIN, combats(game.history[: game.done])
    turns = subject.turns() if game.done else []
    opening, *scenes = (Scene(subject, options, done) for done in (0, *(turn.done for turn in turns)))
    battles = (square(subject.board.geometry.centre(combat.space), 3 * HEX_SIZE) for combat in fought)
    share_a_frame([opening, *scenes], battles if options.area == "front" else ())
    head = title_rows(opening.title, "After-action report", "", width)
    text = [*_overview(subject, width), *_notes(subject, None, width)]
    pages = paginated(head, [*_map_rows(opening, (), size, height_of(text)), *text], size, "The start")
    own = {turn: [combat for combat in fought if combat.turn == turn.turn] for turn in turns}
    texts = {turn: [*_notes(subject, turn.turn, width), *_combat_rows(opening, own[turn], width)] for turn in turns}
    longest = max(map(height_of, texts.values()), default=0)
    for turn, scene in zip(turns, scenes, strict=True):
        rows = [*_map_rows(scene, own[turn], size, longest), *texts[turn]]
        head = title_rows(scene.title, scene.snapshot.when, scene.snapshot.scores, width)
        pages += paginated(head, rows, size, subject.turn_title(turn.turn))
    return Document(f"{opening.title}: after-action report", pages)


def _map_rows(scene: Scene, fought: Sequence[Combat], size: tuple[float, float], text: float) -> list[Row]:
    """The map, with each combat's number at the corner of its hex. `text` is the height of what follows it."""
    width, (wide, high) = size[0] - 2 * MARGIN, scene.size(1)
    room = max(size[1] * _LEAST_MAP, min(size[1] - _MARGINS - text, size[1] * _MOST_MAP))
    hex_size = min(width / wide, room / high, _LARGEST_HEX)
    frame = QRectF((width - wide * hex_size) / 2, 0, wide * hex_size, high * hex_size)

    def draw(surface: Surface) -> None:
        scene.draw(surface, frame, scene.area)
        for index, combat in enumerate(fought):
            x, y = scene.board.geometry.centre(combat.space)
            if grown(scene.area, 1).contains(x, y):
                earlier = sum(other.space == combat.space for other in fought[:index])
                left = frame.left() + (x - scene.area.left() - 40) * hex_size / HEX_SIZE + 4 * earlier
                _draw_number(surface, index + 1, left, (y - scene.area.top() - 40) * hex_size / HEX_SIZE)

    return [Row(frame.height(), draw), *footer_rows(scene, width, hex_size)]


def _draw_number(surface: Surface, number: int, x: float, y: float) -> None:
    draw_box(surface.painter, square((x, y), 4.2), 2.1, _COMBAT_INK, "#ffffff", 0.35)
    draw_text(surface.painter, str(number), x, y, 2.8, "#ffffff", bold=True, fit=3.4)


def _overview(subject: Subject, width: float) -> list[Row]:
    game, outcome = subject.game, subject.game.outcome()
    seats = (f"{name}: {played_by(game, role)}." for role, name in game.roles.items())
    rows = section_rows("Result" if game.over else "If the game ended now", (outcome.headline, *outcome.lines), width)
    rows += section_rows("Players", [" ".join(seats)], width)
    return rows + section_rows("Briefing", paragraphs(subject.briefing), width, gap=1.5)


def played_by(game: Game, role: str) -> str:
    """Everyone who made a decision for a side or a power, in the order of their first."""
    journal, taken = game.journal, game.history[: game.done]
    # An entry that names no power was made for the whole side.
    own = (n for n, entry in enumerate(taken) if entry.side == side_of(role) and entry.role in (role, ""))
    players = [journal.player(role, action) for action in own]
    named = dict.fromkeys(players or [journal.player(role, 0)])
    return ", then ".join(_PLAYED_BY.get(player, f"the {player} player") for player in named)


def _notes(subject: Subject, turn: int | None, width: float) -> list[Row]:
    """Those of a turn, or with None those made before the first action."""
    game, journal = subject.game, subject.game.journal

    def of_this_turn(notes: Sequence[Note]) -> list[tuple[str, str]]:
        found = []
        for note in notes:
            at = min(note.at, game.done)
            moment = game.history[at - 1].after if at else None
            if note.text and (moment.turn if moment else None) == turn:
                found.append((subject.phase_title(moment.phase) if moment else "", note.text))
        return found

    rows = []
    for title, notes in (("Notes", journal.notes), ("Taken back", journal.undos), ("Charts", journal.charts)):
        if found := of_this_turn(notes):
            rows.append(heading_row(title, width))
            for phase, text in found:
                rows += kept_with_next(text_rows(phase, width, 2.6, FAINT))
                rows += [*(row for line in text.splitlines() for row in text_rows(line, width, 3.1)), Row(1.5)]
    return rows


def _combat_rows(scene: Scene, fought: Sequence[Combat], width: float) -> list[Row]:
    def title(number: int, combat: Combat) -> Row:
        def draw(surface: Surface) -> None:
            _draw_number(surface, number, 2.4, 2.6)
            text = f"{scene.board.title(combat.space)}  ·  {scene.subject.phase_title(combat.phase)}"
            draw_text(surface.painter, text, _INDENT, 2.6, 3.2, INK, align=LEFT, bold=True, fit=width - _INDENT)

        return Row(5, draw, heading=True)

    def line(text: str, rolled: bool) -> Row:
        def draw(surface: Surface) -> None:
            ink = INK if rolled else FAINT
            draw_text(surface.painter, text, _INDENT, _TEXT * 0.7, _TEXT, ink, align=LEFT, fit=width - _INDENT)

        # As a heading, so that a combat is not parted between pages.
        return Row(_TEXT * 1.3, draw, heading=True)

    rows = [heading_row("Combats", width)] if fought else [Row(2), *text_rows("No combat was fought.", width)]
    for number, combat in enumerate(fought, 1):
        rows.append(title(number, combat))
        for rolled, told in groupby(combat.lines, lambda each: each.kind == "roll"):
            paragraph = " ".join(f"{each.text.rstrip('.')}." for each in told)
            rows += [line(text, rolled) for text in wrapped(paragraph, _TEXT, width - _INDENT)]
        rows.append(Row(1.5))
    return rows
