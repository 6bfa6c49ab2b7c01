"""Saved games: packed JSON holding the scenario, its map, picture and charts, the state and the history."""

import dataclasses
from collections.abc import Mapping
from functools import partial, reduce
from operator import or_
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.draft import LogLine
from efsdesk.engine.game import Game
from efsdesk.engine.history import Entry, Patch
from efsdesk.engine.journal import Journal
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.engine.steps import Decision
from efsdesk.formats.errors import FileError, version_problem
from efsdesk.formats.kinds import SAVE_MARK
from efsdesk.formats.own.carrying import Carried, carried
from efsdesk.formats.pictures.embedded import MAX_EMBEDDED_BYTES, Embedded, embed_all
from efsdesk.formats.pictures.underlays import picture_tables
from efsdesk.formats.replacing import Content, Writer, default_writer
from efsdesk.formats.save_changes import read_unpacked
from efsdesk.formats.save_comparing import is_further_on
from efsdesk.formats.save_frames import damaged, packed
from efsdesk.formats.scenarios import as_document, from_document

SAVE_FORMAT = 3
SAVE_SUFFIX = ".efsgame"
_Holder = TypeVar("_Holder", State, Patch)


class _Header(msgspec.Struct):
    kind: Any = None
    format: Any = None


class _Progress(msgspec.Struct):
    """Units and steps decode as plain tables, since only the ruleset knows their types."""

    state: State
    opening: tuple[LogLine, ...]
    history: list[Entry]
    done: int
    journal: Journal = msgspec.field(default_factory=Journal)


class _Save(msgspec.Struct, omit_defaults=True):
    kind: str
    format: int
    scenario: Any
    charts: dict[str, Any]
    game: msgspec.Raw
    embedded: Embedded | None = None
    counters: Carried | None = None


def encode_progress(game: Game) -> bytes:
    """All of a save but its scenario."""
    return msgspec.json.encode(_Progress(game.state, game.opening, game.history, game.done, game.journal))


@cached
def encode_scenario(scenario: Scenario) -> msgspec.Raw:
    """The part of a save that play does not change. It is the slowest to make, so it is kept."""
    tables = as_document(scenario)
    for picture in picture_tables(tables["map"]):
        # Where it lies is no business of whoever is sent the save.
        picture["file"] = Path(picture["file"]).name
    return msgspec.Raw(msgspec.json.encode(tables))


def encode_save(game: Game, *, whole: bool = True) -> bytes:
    """One that is not `whole` only names its pictures, which wait in the program's folder."""
    scenario, progress = game.scenario, msgspec.Raw(encode_progress(game))
    embedded = embed_all(scenario.board, whole)
    counters = carried(scenario, whole, MAX_EMBEDDED_BYTES - (embedded.length if embedded else 0))
    parts = encode_scenario(scenario), dict(scenario.charts), progress, embedded, counters
    return msgspec.json.encode(_Save(SAVE_MARK, SAVE_FORMAT, *parts))


def save_content(game: Game) -> Content:
    data = encode_save(game)
    return Content("saved game", packed(data), partial(is_further_on, data))


def write_save(game: Game, path: Path, writer: Writer | None = None) -> None:
    (writer or default_writer()).write(path, save_content(game))


def read_save(path: Path) -> Game:
    text = read_unpacked(path)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != SAVE_MARK:
            raise FileError.about(path, "this is JSON, but not a game saved by efsdesk")
        if message := version_problem(header.format, SAVE_FORMAT):
            raise FileError.about(path, message)
        save = msgspec.json.decode(text, type=_Save)
        found = from_document(save.scenario, path, save.embedded, counters=save.counters)
        problems = tuple(dataclasses.replace(p, file=str(path), place=("scenario", *p.place)) for p in found.problems)
        scenario = replace(found, problems=problems).playable()
        scenario = dataclasses.replace(scenario, charts=_over(scenario.charts, save.charts))
        return _showable(decode_progress(scenario, bytes(save.game)))
    except (msgspec.DecodeError, RecursionError) as error:
        cut = "truncated" in str(error)
        cause = f"it ends too soon, after {len(text):,} characters; it may have been cut short" if cut else str(error)
        raise damaged(path, cause) from error


def decode_progress(scenario: Scenario, data: bytes) -> Game:
    progress = msgspec.json.decode(data, type=_Progress)
    rules = scenario.rules
    step_type: Any = reduce(or_, _step_types(scenario))
    unit_type: Any = rules.unit_type

    def typed(holder: _Holder) -> _Holder:
        steps = holder.steps and msgspec.convert(holder.steps, tuple[step_type, ...])
        units = holder.units and msgspec.convert(holder.units, dict[str, unit_type | None])
        _check_places(scenario, holder)
        sides = {step.side for step in steps or () if isinstance(step, Decision)}
        _insist(sides <= rules.vocabulary.sides.keys(), "it waits for a side that is not playing")
        _insist(not steps or isinstance(steps[-1], Decision), "it waits for no decision")
        return replace(holder, steps=steps, units=units)

    state = typed(progress.state)
    _insist(state.pieces.keys() == state.units.keys() and all(state.units.values()), "its pieces and units differ")
    _insist(0 <= progress.done <= len(progress.history), "its place in the history is out of range")
    journal = progress.journal
    playing = {*rules.vocabulary.sides, *rules.roles(scenario)}
    _insist(journal.seats.keys() <= playing, "it has a player for a side that is not playing")
    noted = (note.at for note in (*journal.notes, *journal.undos, *journal.charts))
    _insist(all(0 <= at <= len(progress.history) for at in noted), "a note lies outside its history")
    rules.charts(scenario.charts)
    entries = [replace(entry, before=typed(entry.before), after=typed(entry.after)) for entry in progress.history]
    return Game(scenario, state, progress.opening, entries, progress.done, journal)


def _step_types(scenario: Scenario) -> tuple[type, ...]:
    if not scenario.setup.events:
        return scenario.rules.step_types
    from efsdesk.engine.events.effects import Choice

    return (*scenario.rules.step_types, Choice)


def _showable(game: Game) -> Game:
    """Only the ruleset knows what its marks and tracks may hold, so it is asked to describe the position."""
    try:
        game.rules.status(game.seen)
        game.rules.picture(game.seen)
        game.prompt()
    except (LookupError, ValueError, TypeError, ArithmeticError) as error:
        raise msgspec.ValidationError(f"its position makes no sense ({error})") from error
    return game


def _over(house: Mapping[str, Any], saved: Mapping[str, Any]) -> dict[str, Any]:
    """The saved charts, with house values for any table that the rules have gained since."""
    nested = (key for key in house if isinstance(house[key], Mapping) and isinstance(saved.get(key), Mapping))
    return {**house, **saved, **{key: _over(house[key], saved[key]) for key in nested}}


def _check_places(scenario: Scenario, holder: State | Patch) -> None:
    spaces: list[Space | None] = [space for layer in holder.layers.values() for space in layer]
    pieces: Mapping[str, Piece | None] = holder.pieces
    for id, piece in pieces.items():
        if piece is not None:
            spaces += [piece.space, piece.facing, *piece.trail]
            _insist(piece.id == id and piece.side in scenario.rules.vocabulary.sides, f'piece "{id}" is garbled')
    count = scenario.board.geometry.count
    _insist(all(space is None or 0 <= space < count for space in spaces), "something stands off the map")


def _insist(condition: object, cause: str) -> None:
    if not condition:
        raise msgspec.ValidationError(cause)
