"""What is printed: a game at some moment, or a scenario. A game is seen only as an onlooker sees it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, AreaMap, Board, Space
from efsdesk.engine.display import Counter, Face, Overlay, Picture, Tray
from efsdesk.engine.game import Game
from efsdesk.engine.map_words import words_of
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.engine.wording import dotted
from efsdesk.formats.pictures.underlays import lost_pictures
from efsdesk.paint.map.area_tokens import TOKEN_SIZES
from efsdesk.paint.map.areas import AreaPainter, map_painter
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.output.options import ExportError, Options
from efsdesk.paint.pens import box_round, grown
from efsdesk.paint.theme import load_theme

_CONTACT = 3

SECRETS = "secrets"
"""Among what an export is to `show`: a scenario's counter sheet has what its players must not know."""


@dataclass(frozen=True)
class Moment:
    """The position after `done` actions."""

    done: int
    turn: int
    phase: str


@dataclass(frozen=True)
class Snapshot:
    """All that is printed of one moment. `overlay` holds the optional layers that were asked for."""

    when: str
    scores: str
    picture: Picture
    overlay: Overlay
    trays: Sequence[Tray]


class Gauge(NamedTuple):
    """The things by whose size a user knows the map's scale, and their share of a hex's width."""

    things: str
    share: float

    def told(self, hex_size: float) -> str:
        return f"{self.things} {round(hex_size * self.share, 2):g} mm"


class Subject:
    def __init__(self, source: Game | Scenario) -> None:
        self._source = source
        scenario = source.scenario if isinstance(source, Game) else source
        self.board, self.rules, self.title = scenario.board, scenario.rules, scenario.setup.title
        self.setup = scenario.setup
        self.briefing, self.notice = scenario.setup.briefing, scenario.setup.notice
        self.vocabulary = words_of(scenario)
        self.gauge = Gauge("tokens", TOKEN_SIZES[0] / HEX_SIZE) if self.vocabulary.areas else Gauge("hexes", 1)
        self.is_game = isinstance(source, Game)
        self.has_units = self.is_game or bool(scenario.setup.units)
        fixed_backs = ("?" in getattr(unit, "values", "") and getattr(unit, "back", "") for unit in self.setup.units)
        self.has_secrets = not self.is_game and (any(event.secret for event in self.setup.events) or any(fixed_backs))
        self._painters: dict[str, MapPainter | AreaPainter] = {}

    @cached_property
    def game(self) -> Game:
        return self._source if isinstance(self._source, Game) else Game.start(self._source, 0)

    def board_at(self, done: int | None) -> Board:
        """The map as play has changed it."""
        return self.rules.map_now(self.view(done)) if self.has_units else self.board

    def map_painter(self, theme: str, board: Board | None = None) -> MapPainter | AreaPainter:
        board = board or self.board
        if theme not in self._painters or self._painters[theme].board is not board:
            self._painters[theme] = map_painter(board, load_theme(theme))
        return self._painters[theme]

    def credits(self, show: Container[str]) -> str:
        """The small print, if it is among what an export is to `show`."""
        if "credits" not in show:
            return ""
        notice = self.notice if "counters" in show else ""
        return dotted(*(text.rstrip(".") for text in (notice, *self.board.credits)))

    @property
    def picture_notes(self) -> tuple[str, ...]:
        return ("The map's picture has moved, so the map is drawn without it.",) if lost_pictures(self.board) else ()

    def turn_title(self, turn: int) -> str:
        return f"{self.vocabulary.turn} {turn}"

    def phase_title(self, phase: str) -> str:
        return self.rules.phase_title(self.setup, phase)

    def turn_at(self, done: int | None) -> int:
        return self.view(done).state.turn

    def date_at(self, done: int | None) -> str:
        """Or the turn, in a game without a calendar."""
        date = "" if self.vocabulary.areas else self.rules.status(self.view(done)).date
        return date or self.turn_title(self.turn_at(done))

    def start_of(self, turn: int) -> int:
        """How many actions had been played when a turn began."""
        played = self.game.history[: self.game.done]
        return next((done for done, entry in enumerate(played) if entry.before.turn >= turn), len(played))

    def standing(self, done: int | None) -> Sequence[str]:
        """How the score stands, line by line."""
        return self.rules.outcome(self.view(done)).lines

    def phases(self) -> list[Moment]:
        """The last position of each phase played, so its moves are made and its trails still show."""
        if not self.has_units:
            return []
        game = self.game
        ends = [entry.before for entry in game.history[: game.done]]
        moments = [Moment(done, end.turn, end.phase) for done, end in enumerate(ends)]
        moments.append(Moment(game.done, game.state.turn, game.state.phase))
        return list({(moment.turn, moment.phase): moment for moment in moments}.values())

    def turns(self) -> list[Moment]:
        """The last position of each turn played."""
        return list({moment.turn: moment for moment in self.phases()}.values())

    def snapshot(self, options: Options, done: int | None = None) -> Snapshot:
        if not self.has_units:
            return Snapshot("", "", Picture(), Overlay(), ())
        view, rules = self.view(done), self.rules
        status = rules.status(view)
        sides = [options.side] if options.side else list(self.vocabulary.sides)
        wanted = [name for name in self.vocabulary.overlays if name in options.show]
        overlays = [rules.overlay(view, name, side) for name in wanted for side in sides]
        overlay = Overlay(
            tuple(dict.fromkeys(zone for each in overlays for zone in each.zones)),
            tuple(dict.fromkeys(line for each in overlays for line in each.lines)),
        )
        # On areas the status names whose turn it is, which the phase's id would repeat.
        phase = status.phase if self.vocabulary.areas else self.phase_title(view.state.phase)
        playing = (status.turn, status.date, phase, status.weather)
        when = dotted(*playing) if self.is_game else dotted("Set-up", status.date)
        scores = dotted(*status.scores) if self.is_game else ""
        return Snapshot(when, scores, rules.picture(view), overlay, rules.trays(view))

    def situation_map(self, layers: Sequence[str], done: int | None = None) -> SituationMap:
        return self.rules.situation_map(self.view(done), layers) if layers else SituationMap()

    def counter_faces(self, *, secrets: bool = False) -> list[tuple[Face, ...]]:
        """Each unit's printed sides. Only a scenario's file can be asked for its `secrets`."""
        if not self.has_units:
            return []
        view, order = self.view(None), list(self.vocabulary.sides)
        if self.vocabulary.areas:
            tokens = [self.rules.counter(view, id) for id in view.pieces]
            tokens.sort(key=lambda token: (order.index(token.side), token.face.palette, token.name))
            return [(replace(token.face, badges=()),) for token in tokens]
        listed = self.setup.units if secrets and not self.is_game else list(view.state.units.values())
        units = self.rules.with_backs(view, listed)
        return [self.rules.printed(self.setup, unit) for unit in sorted(units, key=lambda u: order.index(u.side))]

    def area(self, options: Options, picture: Picture) -> QRectF:
        """Raises `ExportError` if there is too little of it."""
        area = QRectF(0, 0, *self.board.geometry.size)
        if options.area == "region" and options.region:
            left, top, right, bottom = options.region
            area &= QRectF(left, top, right - left, bottom - top).normalized()
        elif options.area == "front" and picture.stacks:
            area &= self.around(self._front(picture.stacks) or picture.stacks, 2.5)
        if min(area.width(), area.height()) < HEX_SIZE / 2:
            raise ExportError("the region holds none of the map; choose one that is at least a hex across")
        return area

    def around(self, spaces: Iterable[Space], hexes: float) -> QRectF:
        """Their centres, with a margin of so many hexes."""
        return grown(box_round(map(self.board.geometry.centre, spaces)), hexes * HEX_SIZE)

    def _front(self, stacks: Mapping[Space, Sequence[Counter]]) -> list[Space]:
        sides = {space: stack[0].side for space, stack in stacks.items() if stack}
        shape = self.board.geometry
        around = shape.neighbours if isinstance(shape, AreaMap) else lambda s: self.board.grid.within(s, _CONTACT)
        return [space for space, side in sides.items() if any(sides.get(near, side) != side for near in around(space))]

    def view(self, done: int | None) -> Position:
        """An onlooker's position after this many actions, or now."""
        if done is None or done == self.game.done:
            return self.game.view(None)
        if self._rewound.done != done:
            self._rewound.go_to(done)
        return self._rewound.view(None)

    @cached_property
    def _rewound(self) -> Game:
        """It goes from one moment to the next, so that a series does not start each from the end of the game."""
        return self.game.copy()
