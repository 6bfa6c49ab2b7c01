"""A TripleA map as a scenario of the area game."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from efsdesk.engine.scenario import Problem, Scenario
from efsdesk.engine.wording import in_a_row, suggestion
from efsdesk.formats.area_maps import areas_table
from efsdesk.formats.errors import FileError, errors_among
from efsdesk.formats.importers.triplea.forces import read_prices, read_types, read_units, shopping_list
from efsdesk.formats.importers.triplea.game_file import GameFile, Table
from efsdesk.formats.importers.triplea.package import Package
from efsdesk.formats.importers.triplea.powers import read_players, read_power, report_holdings
from efsdesk.formats.importers.triplea.rules import read_victory, report_rules
from efsdesk.formats.importers.triplea.territories import read_canals, read_map
from efsdesk.formats.scenarios import from_document
from efsdesk.formats.versions import FORMAT

_SECOND_EDITION = "games/classic.xml"
_SIDES = {"axis": "the Axis", "allies": "the Allies"}


@dataclasses.dataclass(frozen=True)
class Imported:
    """`unsupported` says what of the game is not played as TripleA plays it. `games` are all that the map has."""

    scenario: Scenario
    game: str
    games: tuple[str, ...]
    unsupported: tuple[str, ...]


def games_in(source: Path) -> list[str]:
    """The games of a map by file name, the one that is imported by default first."""
    return _games(Package(source))


def import_triplea(source: Path, game: str = "") -> Imported:
    """Raises `FileError` unless the result can be played."""
    package = Package(source)
    games = _games(package)
    chosen = game.strip().casefold().removesuffix(".xml") or games[0]
    if chosen not in games:
        raise FileError.about(source, f'this map has no game "{game}"{suggestion(chosen, games)}')
    name = f"games/{chosen}.xml"
    reader = GameFile(package, name)
    document = _document(reader)
    found = from_document(document, source)
    problems = list(found.problems)
    if found.scenario and not errors_among(problems):
        problems += found.scenario.rules.problems(found.scenario)
    errors = [_retold(problem, document, package.where(name)) for problem in errors_among(problems)]
    if errors or found.scenario is None:
        raise FileError(errors)
    return Imported(found.scenario, chosen, tuple(games), tuple(reader.unsupported))


def _retold(problem: Problem, document: Table, file: str) -> Problem:
    """The user never sees `document`, so a place in it is told by the names of what lies there."""
    here: Any = document
    names = []
    for key in problem.place:
        with suppress(LookupError, TypeError):
            here = here[key]
        if isinstance(key, str):
            names.append(key)
        elif isinstance(here, dict):
            names.append(f'"{here.get("id") or here.get("name")}"')
    return Problem("error", f"{' '.join(names)}: {problem.message}" if names else problem.message, file=file)


def _games(package: Package) -> list[str]:
    return [PurePosixPath(name).stem for name in sorted(package.games, key=lambda name: name != _SECOND_EDITION)]


def _document(game: GameFile) -> Table:
    shape, players = read_map(game), read_players(game)
    prices, lists = read_prices(game, players)
    units = read_units(game, players)
    types = read_types(game, prices, {unit["type"] for unit in units})
    powers = [
        read_power(game, player, side, shape) | shopping_list(lists[player], prices) for player, side in players.items()
    ]
    report_holdings(game, players, powers, shape)
    canals = list(read_canals(game))
    report_rules(game)
    info = game.root.find("info")
    victory = read_victory(game)
    return {
        "format": FORMAT,
        "rules": "area",
        "title": (info is not None and info.get("name")) or "TripleA map",
        "summary": "Imported from TripleA, and played by the classic rules with landing craft and land mines.",
        "briefing": _briefing(powers, victory, game.unsupported),
        "map": areas_table(shape, ("Map imported from TripleA; its rights are its makers'",)),
        "options": {"neutral-fee": game.number(game.properties.get("neutralCharge"), "neutralCharge")},
        "victory": victory,
        "powers": powers,
        "canals": canals,
        "types": types,
        "units": units,
    }


def _briefing(powers: Sequence[Table], victory: Table, unsupported: Sequence[str]) -> str:
    """Who plays, how to win and what differs. A map's own notes are left out, since they describe TripleA's rules."""
    axis, allies = (in_a_row(_name(power) for power in powers if power["side"] == side) for side in _SIDES)
    order = ", ".join(map(_name, powers))
    goals = ["A side wins by taking enemy capitals while it holds its own."]
    for side, title in _SIDES.items():
        if income := victory[f"{side}-income"]:
            goals.append(f"An income of {income} IPC also wins for {title}.")
    goals.append("After the last round, the side whose income has grown more wins. The Score tab keeps count.")
    parts = [f"Axis: {axis}. Allies: {allies}. The order of play is {order}.", " ".join(goals)]
    if unsupported:
        parts += ["Not played as in TripleA:", "\n".join(f"- {line}" for line in unsupported)]
    return "\n\n".join(parts)


def _name(power: Table) -> str:
    return str(power.get("name") or power["id"])
