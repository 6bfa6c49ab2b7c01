"""The conditions and effects that a design can use, and the blanks to be filled in for each."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct
from msgspec import inspect as kinds
from msgspec.structs import replace

from efsdesk.board import AreaMap, Space
from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.outline import outline_of
from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.kinds import CONDITIONS, EFFECTS, Blank, Kind, kinds_in
from efsdesk.engine.events.records import Answer, Event, Then, When
from efsdesk.engine.record_shapes import Where, shape_of, unwrapped
from efsdesk.engine.wording import capitalized
from efsdesk.engine.zones import zone_title, zones_at

Options = Mapping[Where, str]
"""Each value, with its words."""
_SWITCH: Options = {"": "On", "false": "Off"}


class Card(Struct, frozen=True):
    """A kind in this design's words. `first` is a new part of it, or None if the design has nothing for it to name."""

    title: str
    first: When | Then | None
    blanks: tuple[Blank, ...]


class Catalogue:
    """It reads nothing of the design's events, so one serves for as long as only those change."""

    def __init__(self, design: Design) -> None:
        self.design, self.scenario, self.groups = design, design.scenario(), Groups(design.units)
        self._rules, words = design.rules.event_rules(), design.rules.vocabulary
        self._turn, self._turns = words.turn.lower(), self._rules.turns(self.scenario)
        self._first_side, self._second_side = words.sides
        self._areas, self._sides = words.areas, dict[Where, str](words.sides.items())
        self._phases, self._limits = self._rules.phases(self.scenario), sorted(self._rules.limits(self.scenario))
        hexes, steps = ("Areas", "Units") if words.areas else ("Hexes", "Steps")
        self._words = {"turn": self._turn, "Turn": words.turn, "Hexes": hexes, "Steps": steps, "die": words.die}

    @cached_property
    def conditions(self) -> dict[str, Card]:
        side, place, soon, weathers = self._first_side, self._first_place, self._soon, self._rules.weathers
        firsts = {
            "turn": When(turn=soon),
            "from_turn": When(from_turn=soon),
            "until_turn": When(until_turn=soon),
            "phase": When(phase=next(iter(self._phases))) if self._phases else None,
            "holds": None if place is None else When(side=side, holds=place),
            "enters": None if place is None else When(side=side, enters=place),
            "near": None if place is None else When(side=side, near=place, within=2),
            "lost": When(lost=side),
            "exits": None if self._areas else When(exits=side),
            "losses": When(side=side, losses=3),
            "score": When(side=side, score=5),
            "weather": When(weather=weathers[1]) if weathers else None,
            "roll": When(roll=self.design.rules.vocabulary.die // 2),
            "after": None,
        }
        return {key: self._card(CONDITIONS[key], first) for key, first in firsts.items()}

    @cached_property
    def effects(self) -> dict[str, Card]:
        side, weathers = self._first_side, self._rules.weathers
        placed = next((unit.id for unit in self.design.units if unit.hex is not None), side)
        answers = Answer(text="Yes", price=1), Answer(text="No")
        firsts = {
            "arrive": Then(arrive=self._first_reserve),
            "withdraw": Then(withdraw=placed),
            "freeze": Then(freeze=placed, turns=1),
            "release": Then(release=placed),
            "lift": Then(lift=self._limits[0]) if self._limits else None,
            "points": Then(side=side, points=1),
            "supply": Then(side=side, supply=1),
            "replacements": Then(side=side, replacements=1),
            "air": Then(side=side, air=1),
            "weather": Then(weather=weathers[1]) if weathers else None,
            "option": self.for_option(next(iter(self._options))) if self._options else None,
            "message": Then(message="News from the front."),
            "choice": Then(side=side, choice="Do you accept?", answers=answers),
            "wins": Then(wins=side),
            "draw": Then(draw=True),
            "ends": Then(ends=True),
        }
        cards = {key: self._card(EFFECTS[key], first) for key, first in firsts.items()}
        return cards | {stock: self._for_stock(stock, cards[stock]) for stock in ("supply", "replacements", "air")}

    def card_of(self, part: When | Then) -> Card:
        """Of a part that says one thing."""
        card = (self.conditions if isinstance(part, When) else self.effects)[kinds_in(part)[0]]
        if isinstance(part, Then) and part.option:
            return replace(card, blanks=(*card.blanks, *self._option_blanks(part.option)))
        return card

    def for_option(self, name: str) -> Then:
        """With a value that it can take."""
        shape, blanks = self._options.get(name), self._option_blanks(name)
        value = "" if shape is None else str(next(iter(blanks[0].options), 1))
        return Then(option=name, value=value, side=self._first_side if len(blanks) > 1 else "")

    def ready_made(self) -> dict[str, Event]:
        """The commonest events, to start from."""
        first, second = self._first_side, self._second_side
        on_turn, message = When(turn=self._soon), Then(message="News from the front.")
        arrival, place = Then(arrive=self._first_reserve), self._first_place
        reserves = self.groups[arrival.arrive]
        theirs = reserves[0].side if reserves else first
        answers = Answer(text="Commit it", price=2, then=(arrival,)), Answer(text="Hold it back")
        made = {
            f"A message on a {self._turn}": Event(when=on_turn, then=(message,)),
            "A choice with a price": Event(
                when=on_turn, then=(Then(side=theirs, choice="Commit the reserve?", answers=answers),)
            ),
            "Reinforcements on a die roll": Event(
                when=When(all=(When(from_turn=self._soon), When(roll=2))), then=(arrival,)
            ),
            "Defeat by losses": Event(when=When(side=second, losses=10), then=(Then(wins=first),)),
        }
        if place is not None:
            enemy = second if theirs == first else first
            made = {
                "Reinforcements when the enemy enters a place": Event(
                    when=When(side=enemy, enters=place), then=(arrival,)
                ),
                "Points for taking a place": Event(
                    when=When(side=first, holds=place), then=(Then(side=first, points=2),)
                ),
            } | made
        return made | {"An empty event": Event(when=When())}

    def place_title(self, place: Where) -> str:
        return self.design.board.title(place) if isinstance(place, int) else zone_title(place)

    def places_at(self, space: Space) -> Options:
        """What a click there may mean."""
        places: list[Where] = [space, *zones_at(self.scenario, space)]
        return {place: self._places.get(place) or self.place_title(place) for place in places}

    def units_at(self, space: Space) -> Options:
        """Likewise."""
        units = [unit for unit in self.design.units if roster.shown_at(self.design, unit) == space]
        names = [*(unit.id for unit in units), *(name for unit in units for name in unit.formations)]
        return {name: self._unit_names[name] for name in names if name in self._unit_names}

    @property
    def _soon(self) -> int:
        return max(self._turns.start, min(self._turns.start + 1, self._turns.stop - 1))

    @cached_property
    def _places(self) -> Options:
        board = self.scenario.board
        if isinstance(board.geometry, AreaMap):
            named = set(range(board.geometry.count))
        else:
            named = {name.space for name in board.names if name.kind == "place" and name.space is not None}
        zones: dict[Where, str] = {name: f"{zone_title(name)} (zone)" for name in self.design.setup.zones}
        return zones | {space: board.title(space) for space in sorted(named, key=board.title)}

    @property
    def _first_place(self) -> Where | None:
        return next(iter(self._places), next(iter(self.design.board.spaces), None))

    @cached_property
    def _unit_names(self) -> Options:
        sides: dict[Where, str] = {side: f"{title} units" for side, title in self._sides.items()}
        formations = {name: f"{name} (formation)" for name in sorted(self.groups.formations.values())}
        for unit in sorted(self.design.units, key=lambda unit: (unit.hex is not None, unit.name or unit.id)):
            where = "off the map" if unit.hex is None else self.design.board.label(unit.hex)
            formations[unit.id] = f"{unit.name or unit.id} ({where})"
        return {**sides, **dict(formations.items())}

    @property
    def _first_reserve(self) -> str:
        """One that nothing else brings, if there is one, or else the latest."""
        units = self.design.units
        rows = [] if self._areas else roster.unplaced(self.design)
        if not units:
            return self._first_side
        return units[max(rows, default=-1)].id

    def _card(self, kind: Kind, first: When | Then | None) -> Card:
        blanks = []
        for blank in kind.blanks:
            label, unset = blank.label.format(**self._words), blank.unset.format(**self._words)
            blanks.append(replace(blank, label=label, unset=unset, options=self._listed(blank)))
        return Card(kind.title.format(**self._words), first, tuple(blanks))

    def _listed(self, blank: Blank) -> Options:
        names = {"phase": self._phases, "weather": self._rules.weathers, "limit": self._limits}
        if blank.kind in names:
            return {name: zone_title(name) for name in names[blank.kind]}
        if blank.key == "option":
            return self._option_titles
        if blank.key == "power":
            return dict(self._rules.powers(self.scenario).items())
        return {"side": self._sides, "place": self._places, "units": self._unit_names}.get(blank.kind, {})

    def _for_stock(self, stock: str, card: Card) -> Card:
        """With only the blanks that this game has a use for."""
        titles = {name: f"{capitalized(noun)}s" for name, noun in self._rules.stocks.get(stock, {}).items()}
        blanks = {blank.key: blank for blank in card.blanks}
        blanks.pop("at" if self._areas else "power", None)
        if len(titles) > 1:
            usual, *others = titles
            blanks["type"] = replace(blanks["type"], options={n: titles[n] for n in others}, unset=titles[usual])
        else:
            del blanks["type"]
        title = next(iter(titles.values())) if len(titles) == 1 else card.title
        return Card(title, card.first if titles else None, tuple(blanks.values()))

    @cached_property
    def _options(self) -> dict[str, kinds.Type]:
        fields = shape_of(type(self.scenario.setup.rule_options)).fields
        shapes = {field.encode_name: unwrapped(field.type)[0] for field in fields}
        return {name: shape for name, shape in shapes.items() if name not in self._rules.fixed_options}

    @property
    def _option_titles(self) -> Options:
        """As on the page of options."""
        keyed = [field for field in outline_of(self.design.rules).fields if field.path[0] in ("options", "classic")]
        titles = {
            field.key.split(".")[1]: field.title.partition(": ")[0] if field.entry else field.title for field in keyed
        }
        return {name: titles.get(name, zone_title(name)) for name in self._options}

    def _option_blanks(self, name: str) -> tuple[Blank, ...]:
        shape = self._options.get(name)
        value = Blank("value", "Value", "text")
        if isinstance(shape, kinds.BoolType | kinds.VarTupleType):
            value = Blank("value", "Value", "list", options=_SWITCH)
        elif isinstance(shape, kinds.LiteralType):
            word = outline_of(self.design.rules).notes.word
            value = Blank("value", "Value", "list", options={str(each): word(str(each)) for each in shape.values})
        by_side = isinstance(shape, kinds.VarTupleType | kinds.DictType)
        return (value, Blank("side", "Side", "side", options=self._sides)) if by_side else (value,)
