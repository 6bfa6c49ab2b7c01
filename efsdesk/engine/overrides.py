"""Actions that overrule the referee or change a standing choice. They are legal at any decision, and logged."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, RefusedError
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import FREE_PLAY, Position
from efsdesk.engine.prompts import Target, Targets, Tip
from efsdesk.engine.scenario import Unit
from efsdesk.engine.state import Value
from efsdesk.engine.vocabulary import Setting


def move(pieces: Sequence[str], space: Space, facing: Space | None = None) -> Action:
    return Action("override-move", tuple(pieces), (space,) if facing is None else (space, facing))


def to_box(pieces: Sequence[str], box: str) -> Action:
    return Action("override-box", tuple(pieces), choice=box)


def flip(piece: str) -> Action:
    return Action("override-flip", (piece,))


def set_losses(piece: str, losses: int) -> Action:
    return Action("override-losses", (piece,), amount=losses)


def set_mark(pieces: Sequence[str], mark: str, on: bool) -> Action:
    return Action("override-mark", tuple(pieces), choice=mark, amount=int(on))


def define(unit: Unit) -> Action:
    """Add a counter at `unit.hex`, or change what is printed on the one with this id."""
    return Action("override-unit", choice=msgspec.json.encode(unit).decode())


def set_layer(space: Space, layer: str, value: Value) -> Action:
    """A value of 0 or "" clears the space."""
    return Action("override-layer", spaces=(space,), choice=f"{layer}={value}")


def set_track(track: str, value: Value) -> Action:
    return Action("override-track", choice=f"{track}={value}")


def free_play(on: bool) -> Action:
    return Action("free-play", amount=int(on))


def own_roll(roll: int) -> Action:
    """Use this for the next die that the game rolls."""
    return Action("own-roll", rolls=(roll,))


def choose(track: str, value: str) -> Action:
    """Change a standing choice offered by `Ruleset.settings`."""
    return Action("setting", choice=f"{track}={value}")


class Anywhere(Targets):
    """A forced move, or any move in free play: every space is legal, so none is singled out."""

    hint = "Drop it anywhere: the referee is overruled"

    def __init__(self, view: Position, pieces: Sequence[str]) -> None:
        self._view = view
        self._lit = _EverySpace(view.board.spaces, pieces)

    @property
    def lit(self) -> Mapping[Space, Target]:
        return self._lit

    def refusal(self, space: Space) -> Refusal:
        return Refusal("That is off the map")

    def tip(self, space: Space) -> Tip:
        return Tip(self._view.board.title(space), ("No rule is checked",))


class _EverySpace(Mapping[Space, Target]):
    def __init__(self, spaces: Sequence[Space], pieces: Sequence[str]) -> None:
        self._spaces = spaces
        self._pieces = pieces

    def __getitem__(self, space: Space) -> Target:
        if space not in self._spaces:
            raise KeyError(space)
        return Target(move(self._pieces, space), style="move")

    def __iter__(self) -> Any:
        return iter(self._spaces)

    def __len__(self) -> int:
        return len(self._spaces)


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RefusedError(Refusal(otherwise))


def _names(draft: Draft[Any], action: Action) -> str:
    _require(action.pieces, "Name a counter")
    return ", ".join(draft.scenario.rules.counter(draft.now, id).name for id in action.pieces)


def _say(draft: Draft[Any], text: str, space: Space | None = None) -> None:
    draft.log(f"{'Free play' if draft.now.free_play else 'Override'}: {text}", space=space, kind="override")


def _place(draft: Draft[Any], piece: str, space: Space, facing: Space | None) -> None:
    geometry = draft.scenario.board.geometry
    _require(draft.scenario.board.holds(space), "That is off the map")
    _require(facing is None or facing in geometry.neighbours(space), "It can face only a neighbour")
    draft.scenario.rules.force_move(draft, piece, space)
    if facing is not None:
        draft.update(piece, facing=facing)


def _move(draft: Draft[Any], action: Action) -> None:
    _require(action.spaces, "Name a place")
    space, facing = (*action.spaces, None)[:2]
    assert space is not None
    _say(draft, f"{_names(draft, action)} put in {draft.scenario.board.title(space)}", space)
    for piece in action.pieces:
        _place(draft, piece, space, facing)


def _to_box(draft: Draft[Any], action: Action) -> None:
    boxes = draft.scenario.rules.vocabulary.boxes
    _require(action.choice in boxes, f"There is no box called {action.choice}")
    _say(draft, f"{_names(draft, action)} sent to {boxes[action.choice]}")
    for piece in action.pieces:
        draft.scenario.rules.force_move(draft, piece, None, action.choice)


def _flip(draft: Draft[Any], action: Action) -> None:
    _say(draft, f"{_names(draft, action)} flipped", draft.piece(action.pieces[0]).space)
    before = draft.state
    for piece in action.pieces:
        draft.scenario.rules.flip(draft, piece)
    _require(draft.state != before, "That counter has only one side")


def _set_losses(draft: Draft[Any], action: Action) -> None:
    _say(draft, f"steps lost by {_names(draft, action)} set to {action.amount}")
    for piece in action.pieces:
        steps = draft.scenario.rules.steps(draft.now, piece)
        _require(0 <= action.amount < steps, f"It has {steps} at full strength, and must keep one")
        draft.update(piece, losses=action.amount)


def _set_mark(draft: Draft[Any], action: Action) -> None:
    marks = draft.scenario.rules.vocabulary.marks
    _require(action.choice in marks, f"There is no marker called {action.choice}")
    verb = "put on" if action.amount else "taken off"
    _say(draft, f"{marks[action.choice]} {verb} {_names(draft, action)}", draft.piece(action.pieces[0]).space)
    (draft.mark if action.amount else draft.unmark)(action.pieces, action.choice)


def _define(draft: Draft[Any], action: Action) -> None:
    rules = draft.scenario.rules
    try:
        unit = msgspec.json.decode(action.choice, type=rules.unit_type)
    except msgspec.DecodeError as error:
        raise RefusedError(Refusal(f"That is no counter: {error}")) from error
    _require(unit.id, "A counter needs an id")
    known = unit.id in draft.state.units
    rules.add_unit(draft, unit)
    if not known and unit.hex is not None:
        _place(draft, unit.id, unit.hex, unit.facing)
    name = rules.counter(draft.now, unit.id).name
    _say(draft, f"{name} {'changed' if known else 'added'}", draft.piece(unit.id).space)


def _setting_value(settings: Mapping[str, Setting], action: Action) -> tuple[str, Value]:
    name, _, text = action.choice.partition("=")
    _require(name in settings, f"There is nothing called {name}")
    choices = settings[name].choices
    if choices:
        _require(text in choices, f"{settings[name].title} is one of: {', '.join(c or 'none' for c in choices)}")
        return name, text
    _require(text.removeprefix("-").isdecimal() and len(text) < 7, f"{settings[name].title} is a whole number")
    return name, int(text)


def _set_layer(draft: Draft[Any], action: Action) -> None:
    layers = draft.scenario.rules.vocabulary.layers
    name, value = _setting_value(layers, action)
    for space in action.spaces:
        draft.paint(name, {space: value or None})
        _say(
            draft,
            f"{layers[name].title} in {draft.scenario.board.title(space)} set to {value or 'none'}",
            space,
        )


def _set_track(draft: Draft[Any], action: Action) -> None:
    tracks = draft.scenario.rules.vocabulary.tracks
    name, value = _setting_value(tracks, action)
    draft.set(name, value)
    _say(draft, f"{tracks[name].title} set to {value}")


def _free_play(draft: Draft[Any], action: Action) -> None:
    draft.set(FREE_PLAY, action.amount)
    draft.log("Free play: no rule is enforced" if action.amount else "The referee is back", kind="override")


def _own_roll(draft: Draft[Any], action: Action) -> None:
    _require(action.rolls, "Type a roll")
    draft.log(f"The player typed a roll for the next die: {action.rolls[0]}")


def _choose(draft: Draft[Any], action: Action) -> None:
    offer = next((o for o in draft.scenario.rules.settings(draft.now) if o.action == action), None)
    _require(offer, "There is no such standing choice")
    draft.set(*action.choice.split("=", 1))


HANDLERS: Mapping[str, Callable[[Draft[Any], Action], None]] = {
    "override-move": _move,
    "override-box": _to_box,
    "override-flip": _flip,
    "override-losses": _set_losses,
    "override-mark": _set_mark,
    "override-unit": _define,
    "override-layer": _set_layer,
    "override-track": _set_track,
    "free-play": _free_play,
    "own-roll": _own_roll,
    "setting": _choose,
}
