"""The after-action report: the whole campaign, the start, and a page for each turn. An animation has less text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.engine.chronicle import Combat, combats
from efsdesk.engine.game import Game
from efsdesk.engine.journal import side_of
from efsdesk.engine.wording import dotted, paragraphs
from efsdesk.paint.atlas.backdrop import SharedBackdrop
from efsdesk.paint.atlas.campaign_map import CampaignMap
from efsdesk.paint.atlas.marks import paint_combat
from efsdesk.paint.atlas.panel import TEXT, head_rows, loss_rows, map_key, prose, section, story_key
from efsdesk.paint.atlas.score_plot import ScorePlot
from efsdesk.paint.atlas.sheet import Heading, plan_sheet
from efsdesk.paint.atlas.situation_page import action_of, document_of
from efsdesk.paint.lettering.fonts import text_width, wrapped
from efsdesk.paint.output.options import ExportError, Options
from efsdesk.paint.pages.page import Document, Page
from efsdesk.paint.pages.parts import FAINT, Painted, Part, Surface, Text
from efsdesk.paint.pages.rows import Row, stacked, text_rows
from efsdesk.paint.subject import Moment, Subject

# In millimetres, the panel's least width beside the map and its least height under it.
_PANEL, _ANIMATION_PANEL = (64.0, 54.0), (46.0, 40.0)
_INDENT, _COMBAT_TEXT = 4.4, 2.3
_ROLL = re.compile(r"^.{0,14}: ")
_STRENGTHS = re.compile(r"\b\d+ (?:to|against) \d+(?:, \d+:\d+)?")
_PLAYED_BY = {
    "person": "a person",
    "computer:easy": "the computer (easy)",
    "computer": "the computer (normal)",
    "computer:hard": "the computer (hard)",
    "defense": "a person, with the computer defending",
}

_When = tuple[int, int | None, bool]
"""A map's moment, the turn since which it tells, and whether its combats are numbered."""


def after_action(subject: Subject, options: Options) -> Document:
    if not subject.has_units:
        raise ExportError("a map has no turns to report; name a saved game")
    report = _Report(subject, options)
    pages = report.frames() if options.content == "animation" else report.pages()
    return document_of(subject, f"{report.title}: after-action report", report.sheet, list(pages))


class _Report:
    """A map is laid out when it is drawn and then let go, and all share one picture of the terrain."""

    def __init__(self, subject: Subject, options: Options) -> None:
        self._subject, self._game, self._options = subject, subject.game, replace(options, since=None)
        self.title, self._moving = options.title or subject.title, options.content == "animation"
        action = action_of(subject, self._options, (0, self._game.done))
        self.sheet = plan_sheet(subject, options, action, _ANIMATION_PANEL if self._moving else _PANEL)
        self._width = self.sheet.columns[0].width()
        self._turns = [turn for turn in subject.turns() if self._game.done and turn.done]
        self._scene = lru_cache(maxsize=1)(self._scene_at)
        start = self._scene_at(0, None, False)
        self._theme, self._backdrop = start.theme, SharedBackdrop(start)
        self._plot = ScorePlot(subject, self._game.done, self._theme)

    def pages(self) -> Iterator[Page]:
        subject, width, done = self._subject, self._width, self._game.done
        campaign, keyed = self._scene_at(done, 1, False), "legend" in self._options.show
        seats = [f"{name}: {played_by(self._game, role)}." for role, name in self._game.roles.items()]
        if self._turns:
            rows = [*self._result(), *self._score(None), *self._losses(range(done))]
            key = section("Key", story_key(campaign, width) if keyed else [], width)
            dates = " to ".join(dict.fromkeys((subject.date_at(0), subject.date_at(done))))
            yield from self._told("The campaign", ("After-action report", dates), (done, 1, False), rows, key)
        rows = [*section("Players", prose(seats, width, 0), width), *self._notes(None)]
        rows += section("Briefing", prose(paragraphs(subject.briefing), width), width)
        key = section("Key", map_key(campaign, width) if keyed else [], width)
        yield from self._told("The start", ("The start", subject.date_at(0)), (0, None, False), rows, key)
        for turn in self._turns:
            span = range(min(subject.start_of(turn.turn), turn.done), turn.done)
            rows = [*self._score(turn.turn), *self._losses(span, named=True), *self._notes(turn.turn)]
            fought, lines = combats(self._game.history[span.start : span.stop]), self._lines(turn)
            title = head_rows(subject, self._options, self.sheet, Heading(self.title, lines))
            crowded = self.sheet.flow([*title, *rows, *self._combats(fought, terse=False)])[1]
            rows += self._combats(fought, terse=bool(crowded))
            yield from self._told(subject.turn_title(turn.turn), lines, (turn.done, turn.turn, True), rows)

    def frames(self) -> Iterator[Page]:
        """The start, each turn, and the whole campaign with its result."""
        subject, done = self._subject, self._game.done
        yield from self._told("The start", ("The start", subject.date_at(0)), (0, None, False), [], self._score(0))
        for turn in self._turns:
            rows = [*self._score(turn.turn), *self._losses(range(turn.done), title="Losses so far")]
            rows += self._notes(turn.turn)
            yield from self._told(
                subject.turn_title(turn.turn), self._lines(turn), (turn.done, turn.turn, False), [], rows
            )
        if self._turns:
            rows = [*self._score(None), *self._losses(range(done)), *self._result()[:1]]
            yield from self._told("The campaign", ("The campaign", subject.date_at(done)), (done, 1, False), [], rows)

    def _scene_at(self, done: int, since: int | None, numbered: bool) -> CampaignMap:
        options = replace(self._options, since=since)
        return CampaignMap(self._subject, options, done, self.sheet.area, self.sheet.hex_size, numbered)

    def _told(
        self, label: str, lines: tuple[str, ...], scene: _When, needed: list[Row], extra: Sequence[Row] = ()
    ) -> Iterator[Page]:
        """A map with text beside it. What is `needed` runs on to further pages, and the `extra` takes what is left."""
        sheet, heading = self.sheet, Heading(self.title, tuple(filter(None, lines)))
        rows: Sequence[Row] = [*head_rows(self._subject, self._options, sheet, heading), *needed, *extra]
        yield Page(*sheet.paper, [partial(self._draw, scene), sheet.margins(heading, rows)], label, label)
        more = f"{label}, continued"
        while needed and len(rest := sheet.flow(rows)[1]) > len(extra):
            sheet, rows = self.sheet.without_map(), section(more, rest, self._width)
            yield Page(*sheet.paper, [sheet.margins(heading, rows)], more, label)

    def _draw(self, scene: _When, surface: Surface) -> None:
        self._scene(*scene).filling(self.sheet.frame, self._backdrop)(surface)

    def _lines(self, turn: Moment) -> tuple[str, ...]:
        subject = self._subject
        status, title = subject.rules.status(subject.view(turn.done)), subject.turn_title(turn.turn)
        first = " · ".join(dict.fromkeys((title, subject.date_at(turn.done))))
        scores = () if subject.vocabulary.areas else status.scores
        return first, dotted(status.weather, *scores)

    def _result(self) -> list[Row]:
        outcome = self._game.outcome()
        # The sheet's lines for objectives that nobody has are left to the map.
        idle = [line.cause for line in outcome.sheet if not line.side]
        earned = [line for line in outcome.lines[:-1] if not line.startswith(tuple(idle))]
        told = [stacked(*text_rows(outcome.headline, self._width, 2.9, bold=True))]
        told += prose(["; ".join(earned), *outcome.lines[-1:]], self._width)
        return section("Result" if self._game.over else "If the game ended now", told, self._width)

    def _score(self, turn: int | None) -> list[Row]:
        scored = self._turns and self._subject.rules.score(self._subject.view(None))
        return section("Score", [self._plot.row(self._width, turn)] if scored else [], self._width)

    def _losses(self, span: range, named: bool = False, title: str = "Losses") -> list[Row]:
        return section(title, loss_rows(self._subject, span, self._theme, self._width, named), self._width)

    def _notes(self, turn: int | None) -> list[Row]:
        """Those of a turn, or with None those made before the first action."""
        game, journal, rows = self._game, self._game.journal, list[Row]()
        for title, notes in (("Notes", journal.notes), ("Taken back", journal.undos), ("Charts", journal.charts)):
            told: list[Row] = []
            for note in notes:
                at = min(note.at, game.done)
                moment = game.history[at - 1].after if at else None
                if note.text and (moment.turn if moment else None) == turn:
                    if moment:
                        told += prose([self._subject.phase_title(moment.phase)], self._width, 0, FAINT)
                    told += prose(note.text.splitlines(), self._width)
            rows += section(title, told, self._width)
        return rows

    def _combats(self, fought: Sequence[Combat], terse: bool) -> list[Row]:
        told = [self._combat(number, combat, terse) for number, combat in enumerate(fought, 1)]
        return section("Combats", told or prose(["No combat was fought."], self._width), self._width)

    def _combat(self, number: int, combat: Combat, terse: bool) -> Row:
        """A `terse` one has a single line, of how it ended."""
        place, room = self._subject.board.title(combat.space), self._width - _INDENT
        lead = min(room, text_width(place, TEXT, True) + 1.2)
        told = _gist(combat, self._subject.vocabulary.areas)
        gist = " ".join(told)
        lines = wrapped(gist, _COMBAT_TEXT, room - lead)
        first = next((line for line in lines if text_width(line, _COMBAT_TEXT) <= room - lead), "")
        first = first if gist.startswith(first) else ""
        whole = [first, *wrapped(gist.removeprefix(first), _COMBAT_TEXT, room)][:5]
        lines = [_ROLL.sub("", told[-1])] if terse and told else whole
        disc = partial(paint_combat, QRectF(0, 0, 3.4 if number > 9 else 3.1, 3.1), str(number))
        parts: list[Part] = [Painted(disc, self._theme), Text(place, _INDENT, 1.55, TEXT, bold=True, fit=room)]
        for n, line in enumerate(lines):
            left = _INDENT + (0 if n else lead)
            parts.append(Text(line, left, 1.6 + n * 2.65, _COMBAT_TEXT, fit=self._width - left))
        return Row(len(lines) * 2.65 + 0.75, parts)


def _gist(combat: Combat, on_areas: bool) -> list[str]:
    """The strengths and the deciding roll. A battle of many rounds is told by how it began and how it ended."""
    texts = [line.text for line in combat.lines]
    if on_areas:
        parts = [texts[0].rpartition(": ")[2], texts[-1]]
    else:
        # Rolls before the strengths are told, such as those for aircraft, decide nothing.
        at, strengths = next(((n, m[0]) for n, text in enumerate(texts) if (m := _STRENGTHS.search(text))), (0, ""))
        runs = (list(run) for kind, run in groupby(combat.lines[at:], lambda line: line.kind) if kind == "roll")
        parts = [strengths, *(line.text for line in next(runs, [])[-2:])]
    return [f"{' '.join(part.split()).rstrip('.')}." for part in dict.fromkeys(parts) if part]


def played_by(game: Game, role: str) -> str:
    """Everyone who made a decision for a side or a power, in the order of their first."""
    journal, taken = game.journal, game.history[: game.done]
    # An entry that names no power was made for the whole side.
    own = (n for n, entry in enumerate(taken) if entry.side == side_of(role) and entry.role in (role, ""))
    players = [journal.player(role, action) for action in own]
    named = dict.fromkeys(players or [journal.player(role, 0)])
    return ", then ".join(_PLAYED_BY.get(player, f"the {player} player") for player in named)
