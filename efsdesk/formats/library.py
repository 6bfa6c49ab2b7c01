"""Finding and opening whatever a user names: a scenario, a map, a pack, a saved game or a bundled scenario."""

import gc
import os.path
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from efsdesk.bundle import SCENARIOS
from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.wording import suggestion
from efsdesk.formats.disk import is_file
from efsdesk.formats.errors import FileError
from efsdesk.formats.kinds import MAP_SUFFIX, is_pack
from efsdesk.formats.reading import start_of
from efsdesk.formats.replacing import stamp_of
from efsdesk.formats.save_frames import MAGIC
from efsdesk.formats.saves import SAVE_SUFFIX, read_save
from efsdesk.formats.scenarios import Inspection, inspect_scenario, read_scenario

_FIRST = ("dnieper-crossing", "special-units", "aldwater", "smolensk", "kiev", "sevastopol", "minsk-pocket")


class Opened(Struct, frozen=True):
    """If it is a save, `saved` is the game in the file and `stamp` tells whether the file has changed since."""

    path: Path
    scenario: Scenario
    saved: Game | None = None
    stamp: str = ""

    def game(self, seed: int = 0) -> Game:
        """The saved game, or a new one."""
        return self.saved or Game.start(self.scenario, seed)


def bundled_scenarios() -> dict[str, Path]:
    """In the order in which a newcomer would play them."""
    paths = {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}
    return {name: paths[name] for name in (*_FIRST, *paths)}


def bundled_maps() -> dict[str, Path]:
    return {path.name.removesuffix(MAP_SUFFIX): path for path in sorted(SCENARIOS.glob(f"maps/*{MAP_SUFFIX}"))}


def resolve(name: str | Path) -> Path:
    """A file if there is one, else the bundled scenario or map of that name."""
    if is_file(name):
        return Path(name)
    bundled = bundled_maps() | bundled_scenarios()
    if str(name).casefold() in bundled:
        return bundled[str(name).casefold()]
    if os.path.isdir(name):  # noqa: PTH112
        raise FileError.about(name, "this is a folder; name a scenario, a map or a saved game")
    advice = "" if Path(name).suffix else suggestion(str(name), bundled)
    raise FileError.about(name, f"there is no such file or bundled scenario{advice}")


def is_save(path: Path) -> bool:
    """By content, since people rename files. No TOML file starts with a brace."""
    start = start_of(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return start.startswith((MAGIC, b"{")) or (path.suffix == SAVE_SUFFIX and not re.match(rb'[\w#["]', start))


def inspect_design(path: Path, *, judge: bool = True) -> Inspection:
    """As `inspect_scenario`, for a pack too."""
    if not is_pack(path):
        return inspect_scenario(path, judge=judge)
    from efsdesk.formats.packs.reading import inspect_pack

    return inspect_pack(path, judge=judge)


@contextmanager
def _collecting_once() -> Iterator[None]:
    """Reading makes many objects and little garbage, and the collector would walk them over and over."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
            gc.collect(1)


@_collecting_once()
def open_file(name: str | Path) -> Opened:
    """Raises `FileError` unless the file can be played."""
    path = resolve(name)
    if is_save(path):
        stamp = stamp_of(path)
        game = read_save(path)
        return Opened(path, game.scenario, game, stamp)
    return Opened(path, inspect_design(path).playable() if is_pack(path) else read_scenario(path))
