"""A position of the area game, with the look-ups that its rules share."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

import msgspec
from msgspec.structs import replace

from efsdesk.board import AreaMap, Space
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.charts.forms import Data
from efsdesk.engine.draft import Draft
from efsdesk.engine.events.in_force import options_in_force
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.engine.wording import in_a_row
from efsdesk.rules.area import terms
from efsdesk.rules.area.setup import STARTING_POWERS, AreaSetup, AreaUnit, Canal, Kind, Options, Power, Trait, UnitType


def chart_types(charts: Data) -> dict[str, UnitType]:
    return {row.id: row for row in msgspec.convert(charts.get("types"), tuple[UnitType, ...])}


class Facts:
    """What never changes in a game."""

    def __init__(self, scenario: Scenario) -> None:
        assert isinstance(scenario.setup, AreaSetup)
        assert isinstance(scenario.board.geometry, AreaMap)
        self.setup = replace(scenario.setup, powers=STARTING_POWERS) if scenario.setup.is_bare_map else scenario.setup
        self.map = scenario.board.geometry
        self.memo = Memo()
        self.types = chart_types(scenario.charts) | {row.id: row for row in self.setup.types}
        self.powers = {power.id: power for power in self.setup.powers}
        self.numbers = {power.id: number for number, power in enumerate(self.setup.powers, 1)}
        self.first_owners = {space: power for power in self.setup.powers for space in power.territories}
        self.holders = self.first_owners | {space: power for power in self.setup.powers for space in power.occupies}

    @staticmethod
    @cached
    def of(scenario: Scenario) -> "Facts":
        return Facts(scenario)

    def in_play(self, row: UnitType) -> bool:
        options = self.setup.options
        return {"craft": options.landing_craft, "mine": options.mines}.get(row.kind, True)

    def power_of(self, unit: AreaUnit) -> Power | None:
        """A unit that names none belongs to the holder of its area, or else to its side's first power."""
        if unit.power:
            named = (p for p in self.setup.powers if unit.power.casefold() in (p.id.casefold(), p.title.casefold()))
            return self.powers.get(unit.power) or next(named, None)
        holder = self.holders.get(-1 if unit.hex is None else unit.hex)
        return next((power for power in (holder, *self.setup.powers) if power and power.side == unit.side), None)

    def type_of(self, unit: AreaUnit) -> UnitType | None:
        name = "-".join(unit.type.casefold().replace("_", " ").split())
        return self.types.get(unit.type) or self.types.get(name) or self.types.get(name.replace("armour", "armor"))


class Situation(Position):
    """Friend and enemy are meant as the power whose turn it is sees them. Laid mines are in no stack."""

    state: State[AreaUnit]

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)
        self.facts = Facts.of(scenario)
        self.setup, self.map = self.facts.setup, self.facts.map

    @cached_property
    def stacks(self) -> Mapping[Space, list[Piece]]:
        stacks: dict[Space, list[Piece]] = {}
        for piece in self.pieces.values():
            if piece.space is not None and (piece.facing is None or not self.is_laid(piece)):
                stacks.setdefault(piece.space, []).append(piece)
        return stacks

    @cached_property
    def power(self) -> Power:
        """Whose turn it is."""
        return self.facts.powers.get(self.word(terms.POWER)) or self.setup.powers[0]

    @property
    def options(self) -> Options:
        return options_in_force(self, self.setup.options)

    @property
    def stage(self) -> str:
        return self.word(terms.STAGE)

    @property
    def attacking(self) -> bool:
        return self.stage == terms.COMBAT_MOVEMENT

    # Units

    def type(self, piece: Piece) -> UnitType:
        return self.facts.types[self.state.units[piece.id].type]

    def kind(self, piece: Piece) -> Kind:
        return self.type(piece).kind

    def has(self, piece: Piece, trait: Trait) -> bool:
        return trait in self.type(piece).traits

    def strength(self, piece: Piece) -> int:
        """The highest roll with which it hits in this power's battles. A landing craft never rolls (LCR-5)."""
        row = self.type(piece)
        if row.kind == "craft":
            return 0
        return row.attack if piece.side == self.power.side else row.defense

    def nation(self, piece: Piece) -> Power:
        return self.facts.powers[self.state.units[piece.id].power]

    def is_own(self, piece: Piece) -> bool:
        return self.state.units[piece.id].power == self.power.id

    def is_laid(self, piece: Piece) -> bool:
        return piece.facing is not None and self.kind(piece) == "mine"

    def of_kind(self, pieces: Iterable[Piece], *kinds: Kind) -> list[Piece]:
        return [piece for piece in pieces if self.kind(piece) in kinds]

    def own(self, space: Space) -> list[Piece]:
        return [piece for piece in self.at(space) if self.is_own(piece)]

    @cached_property
    def forces(self) -> list[Piece]:
        """All that the power has on the map."""
        return [piece for space in sorted(self.stacks) for piece in self.own(space)]

    def friends(self, space: Space) -> list[Piece]:
        return [piece for piece in self.at(space) if piece.side == self.power.side]

    def enemies(self, space: Space) -> list[Piece]:
        return [piece for piece in self.at(space) if piece.side != self.power.side]

    def moves_left(self, piece: Piece) -> int:
        return max(0, self.type(piece).move - max(0, len(piece.trail) - 1))

    def vessel(self, piece: Piece) -> Piece | None:
        """The ship that carries it."""
        for mark in piece.marks:
            if mark.startswith(terms.ABOARD):
                ship = self.pieces.get(mark.removeprefix(terms.ABOARD))
                return ship if ship and ship.space == piece.space and ship.space is not None else None
        return None

    def cargo(self, ship: Piece) -> list[Piece]:
        mark = terms.ABOARD + ship.id
        return [] if ship.space is None else [piece for piece in self.at(ship.space) if mark in piece.marks]

    def listed(self, pieces: Iterable[Piece]) -> str:
        """Such as "2 infantry and 1 armor"."""
        counts = Counter(self.type(piece).id for piece in pieces)
        return in_a_row([row.counted(counts[id]) for id, row in self.facts.types.items() if counts[id]]) or "nothing"

    # Areas

    def name(self, space: Space) -> str:
        return self.map.label(space)

    def is_sea(self, space: Space) -> bool:
        return self.map.areas[space].sea

    def owner(self, space: Space) -> Power | None:
        number, powers = self.layer(terms.OWNER).get(space, 0), self.setup.powers
        if isinstance(number, int) and 0 < number <= len(powers) and not self.is_sea(space):
            return powers[number - 1]
        return None

    def side_in(self, space: Space) -> str | None:
        owner = self.owner(space)
        return owner.side if owner else None

    def is_neutral(self, space: Space) -> bool:
        return not self.is_sea(space) and self.owner(space) is None

    def canals(self, a: Space, b: Space) -> list[Canal]:
        return [canal for canal in self.setup.canals if set(canal.joins) == {a, b}]

    def open_skies(self, space: Space) -> list[Space]:
        """The neighbours that aircraft may fly on to."""
        return [near for near in self.map.neighbours(space) if not self.is_neutral(near)]

    def is_friendly(self, space: Space) -> bool:
        """Whether it is a territory of this side."""
        return self.side_in(space) == self.power.side

    def was_friendly(self, space: Space) -> bool:
        """Whether it has been this side's since the turn began."""
        return self.is_friendly(space) and space not in self.layer(terms.TAKEN)

    @cached
    def is_defended(self, space: Space) -> bool:
        """Whether enemy combat units stand there: at sea, ships."""
        if self.is_sea(space):
            return bool(self.of_kind(self.enemies(space), "sea"))
        return bool(self.of_kind(self.enemies(space), "land", "air"))

    def is_hostile(self, space: Space) -> bool:
        """Whether entering it is an attack."""
        return self.is_defended(space) or not (self.is_sea(space) or self.is_friendly(space))

    # Powers

    def cash(self, power: Power) -> int:
        return max(0, self.number(terms.cash_track(self.facts.numbers[power.id])))

    def income(self, power: Power) -> int:
        return sum(self.map.areas[space].value for space in self.layer(terms.OWNER) if self.owner(space) is power)

    def has_capital(self, power: Power) -> bool:
        """A power that never had one cannot lose it."""
        return power.capital is None or self.side_in(power.capital) == power.side


Play = Draft[Situation]


def pay(play: Play, power: Power, amount: int) -> None:
    """Add to a power's cash, or with a negative amount take from it."""
    now = play.now
    play.set(terms.cash_track(now.facts.numbers[power.id]), max(0, now.cash(power) + amount))
