"""Actions that overrule the referee or change a standing choice. They are legal at any decision, and logged."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import msgspec

from efsdesk.board import Board, Space
from efsdesk.engine.actions import Action, Refusal, RefusedError
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import FREE_PLAY, Position
from efsdesk.engine.prompts import Target, Targets, Tip
from efsdesk.engine.scenario import Unit
from efsdesk.engine.state import Value
from efsdesk.engine.vocabulary import Setting
from efsdesk.engine.wording import counted


class Override(Action, frozen=True):
    """An action that no decision is asked about. It refuses, by raising `RefusedError`, only what makes no sense."""

    def perform(self, draft: Draft) -> None:
        raise NotImplementedError


class ForceMove(Override, frozen=True):
    pieces: tuple[str, ...]
    to: Space
    facing: Space | None = None

    def perform(self, draft: Draft) -> None:
        _say(draft, f"{_names(draft, self.pieces)} put in {draft.scenario.board.title(self.to)}", self.to)
        for piece in self.pieces:
            _place(draft, piece, self.to, self.facing)


class SendToBox(Override, frozen=True):
    pieces: tuple[str, ...]
    box: str

    def perform(self, draft: Draft) -> None:
        boxes = draft.scenario.rules.vocabulary.boxes
        _require(self.box in boxes, f"There is no box called {self.box}")
        _say(draft, f"{_names(draft, self.pieces)} sent to {boxes[self.box]}")
        for piece in self.pieces:
            draft.scenario.rules.force_move(draft, piece, None, self.box)


class Flip(Override, frozen=True):
    piece: str

    def perform(self, draft: Draft) -> None:
        _say(draft, f"{_names(draft, [self.piece])} flipped", draft.piece(self.piece).space)
        before = draft.state
        draft.scenario.rules.flip(draft, self.piece)
        _require(draft.state != before, "That counter has only one side")


class SetLosses(Override, frozen=True):
    piece: str
    losses: int

    def perform(self, draft: Draft) -> None:
        _say(draft, f"steps lost by {_names(draft, [self.piece])} set to {self.losses}")
        steps = draft.scenario.rules.steps(draft.now, self.piece)
        _require(0 <= self.losses < steps, f"It has {steps} at full strength, and must keep one")
        draft.update(self.piece, losses=self.losses)


class SetMark(Override, frozen=True):
    pieces: tuple[str, ...]
    mark: str
    on: bool

    def perform(self, draft: Draft) -> None:
        marks = draft.scenario.rules.vocabulary.marks
        _require(self.mark in marks, f"There is no marker called {self.mark}")
        verb = "put on" if self.on else "taken off"
        _say(draft, f"{marks[self.mark]} {verb} {_names(draft, self.pieces)}", draft.piece(self.pieces[0]).space)
        if self.on:
            draft.mark(self.pieces, self.mark)
        else:
            draft.unmark(self.pieces, self.mark)


class Define(Override, frozen=True):
    """Add a counter at `unit.hex`, or change what is printed on the one with this id."""

    unit: Unit

    def perform(self, draft: Draft) -> None:
        rules, unit = draft.scenario.rules, _readable(draft, self.unit)
        _require(unit.id, "A counter needs an id")
        known = unit.id in draft.state.units
        rules.add_unit(draft, unit)
        if not known and unit.hex is not None:
            _place(draft, unit.id, unit.hex, unit.facing)
        _say(draft, f"{_names(draft, [unit.id])} {'changed' if known else 'added'}", draft.piece(unit.id).space)


class Describe(Override, frozen=True):
    """Change what is printed on many counters at once."""

    units: tuple[Unit, ...]

    def perform(self, draft: Draft) -> None:
        rules = draft.scenario.rules
        for unit in self.units:
            _require(unit.id in draft.state.units, f"There is no counter called {unit.id}")
            rules.add_unit(draft, _readable(draft, unit))
        now = draft.now
        for id, steps in [(unit.id, rules.steps(now, unit.id)) for unit in self.units]:
            if draft.piece(id).losses >= steps:
                draft.update(id, losses=steps - 1)
        _say(draft, f"{counted(len(self.units), 'counter')} described")


class SetLayer(Override, frozen=True):
    """A value of 0 or "" clears the space."""

    space: Space
    layer: str
    value: Value

    def perform(self, draft: Draft) -> None:
        title = _checked(draft.scenario.rules.vocabulary.layers, self.layer, self.value).title
        draft.paint(self.layer, {self.space: self.value or None})
        _say(draft, f"{title} in {draft.scenario.board.title(self.space)} set to {self.value or 'none'}", self.space)


class SetTrack(Override, frozen=True):
    track: str
    value: Value

    def perform(self, draft: Draft) -> None:
        title = _checked(draft.scenario.rules.vocabulary.tracks, self.track, self.value).title
        draft.set(self.track, self.value)
        _say(draft, f"{title} set to {self.value}")


class FreePlay(Override, frozen=True):
    on: bool

    def perform(self, draft: Draft) -> None:
        draft.set(FREE_PLAY, int(self.on))
        draft.log("Free play: no rule is enforced" if self.on else "The referee is back", kind="override")


class OwnRolls(Override, frozen=True):
    """Use these for the next dice that the game rolls."""

    rolls: tuple[int, ...]

    def perform(self, draft: Draft) -> None:
        _require(self.rolls, "Type a roll")
        draft.load_dice(self.rolls)
        draft.log(f"The player typed a roll for the next die: {self.rolls[0]}")


class Choose(Override, frozen=True, tag="setting"):
    """Change a standing choice offered by `Ruleset.settings`."""

    track: str
    value: str

    def perform(self, draft: Draft) -> None:
        offered = [offer.action for offer in draft.scenario.rules.settings(draft.now)]
        _require(self in offered, "There is no such standing choice")
        draft.set(self.track, self.value)


class Anywhere(Targets):
    """A forced move, or any move in free play: every space will do. Those of `legal` are shown as a guide."""

    hint = "Drop it anywhere: the referee is overruled"

    def __init__(self, view: Position, pieces: Sequence[str]) -> None:
        self._view, self._pieces = view, pieces
        self._lit = _EverySpace(view.board, tuple(pieces))

    @cached_property
    def legal(self) -> Targets | None:
        view = self._view
        return view.scenario.rules.free_play_guide(view, self._pieces) if view.free_play and self._pieces else None

    @property
    def lit(self) -> Mapping[Space, Target]:
        return self._lit

    def refusal(self, space: Space) -> Refusal:
        return Refusal("That is off the map")

    def tip(self, space: Space) -> Tip:
        title, unchecked = self._view.board.title(space), "No rule is checked"
        if not self.legal:
            return Tip(title, (unchecked,))
        if space in self.legal.lit:
            return self.legal.tip(space)
        return Tip(title, (str(self.legal.refusal(space)), unchecked))


class _EverySpace(Mapping[Space, Target]):
    """Its targets are made as they are asked for, since a map may have many thousands."""

    def __init__(self, board: Board, pieces: tuple[str, ...]) -> None:
        self._board, self._pieces = board, pieces

    def __getitem__(self, space: Space) -> Target:
        if not self._board.holds(space):
            raise KeyError(space)
        return Target(ForceMove(self._pieces, space), style="move")

    def __iter__(self) -> Iterator[Space]:
        return iter(self._board.spaces)

    def __len__(self) -> int:
        return len(self._board.spaces)


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RefusedError(Refusal(otherwise))


def _readable(draft: Draft, unit: Unit) -> Unit:
    try:
        # Only reading checks a unit's limits, and a save that holds this one must open again.
        read: Unit = msgspec.json.decode(msgspec.json.encode(unit), type=draft.scenario.rules.unit_type)
    except msgspec.DecodeError as error:
        raise RefusedError(Refusal(f"That is no counter: {error}")) from error
    return read


def _names(draft: Draft, pieces: Sequence[str]) -> str:
    _require(pieces, "Name a counter")
    return ", ".join(draft.scenario.rules.counter(draft.now, id).name for id in pieces)


def _say(draft: Draft, text: str, space: Space | None = None) -> None:
    draft.log(f"{'Free play' if draft.now.free_play else 'Override'}: {text}", space=space, kind="override")


def _place(draft: Draft, piece: str, space: Space, facing: Space | None) -> None:
    geometry = draft.scenario.board.geometry
    _require(draft.scenario.board.holds(space), "That is off the map")
    _require(facing is None or facing in geometry.neighbours(space), "It can face only a neighbour")
    draft.scenario.rules.force_move(draft, piece, space)
    if facing is not None:
        draft.update(piece, facing=facing)


def _checked(settings: Mapping[str, Setting], name: str, value: Value) -> Setting:
    """The setting of this name, if it can take the value."""
    _require(name in settings, f"There is nothing called {name}")
    setting = settings[name]
    if setting.choices:
        listed = ", ".join(choice or "none" for choice in setting.choices)
        _require(value in setting.choices, f"{setting.title} is one of: {listed}")
    else:
        _require(isinstance(value, int) and abs(value) < 1_000_000, f"{setting.title} is a whole number")
    return setting
