"""The words that a ruleset uses, for the file reader, the editor's palette and the override menus."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from efsdesk.engine.scenario import Unit


@dataclass(frozen=True)
class Setting:
    """A track or a map layer that a player may change by hand. With no `choices` it holds a number."""

    title: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Vocabulary:
    """Each mapping goes from a name in files to what a player calls it.

    A space has at most one terrain from each set in `exclusive`, and a border likewise. `facing_borders` protect
    the space named first. `templates` are ready-made counters. `modes` are the other ways of moving, and
    `odds_options` the switches of `Ruleset.odds`. With `areas` the game is played on areas, not hexes.
    Each of the `presets` sets some switches of the set-up, by their keys. `nearest` has this
    ruleset's word for a kind of terrain, border or route that another ruleset's map may hold.
    """

    sides: Mapping[str, str]
    terrain: Mapping[str, str] = field(default_factory=dict)
    borders: Mapping[str, str] = field(default_factory=dict)
    routes: Mapping[str, str] = field(default_factory=dict)
    exclusive: tuple[frozenset[str], ...] = ()
    facing_borders: frozenset[str] = frozenset()
    boxes: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)
    layers: Mapping[str, Setting] = field(default_factory=dict)
    tracks: Mapping[str, Setting] = field(default_factory=dict)
    overlays: Mapping[str, str] = field(default_factory=dict)
    modes: tuple[str, ...] = ()
    odds_options: tuple[str, ...] = ()
    templates: tuple[Unit, ...] = ()
    die: int = 6
    turn: str = "Turn"
    areas: bool = False
    nearest: Mapping[str, str] = field(default_factory=dict)
    presets: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)
