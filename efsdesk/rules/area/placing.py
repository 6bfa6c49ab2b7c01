"""Setting up powers, units and minefields in the editor."""

import re
from collections.abc import Mapping
from itertools import count
from operator import itemgetter

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Counter, Holding, Minefield, Picture
from efsdesk.engine.placing import Placing, Stock
from efsdesk.engine.scenario import Scenario, Setup
from efsdesk.engine.wording import capitalized
from efsdesk.rules.area.problems import unit_fault
from efsdesk.rules.area.setup import STARTING_POWERS, AreaSetup, AreaUnit, Power
from efsdesk.rules.area.show import faces
from efsdesk.rules.area.situation import Facts

_MOST_ALIKE = 999


class AreaPlacing(Placing):
    def starter(self) -> AreaSetup:
        return AreaSetup(powers=STARTING_POWERS)

    def follow(self, before: Setup, after: Setup) -> Setup:
        assert isinstance(before, AreaSetup)
        assert isinstance(after, AreaSetup)
        if before.powers == after.powers:
            return after
        if len(before.powers) == len(after.powers):
            heirs = {old.id: new for old, new in zip(before.powers, after.powers, strict=True)}
        else:
            heirs = {power.id: power for power in after.powers}
        gone = {power.id for power in before.powers} - {"", *heirs}
        units = (
            replace(unit, power=heir.id, side=heir.side) if (heir := heirs.get(unit.power)) else unit
            for unit in after.units
            if unit.power not in gone
        )
        first = heirs[after.start.power].id if after.start.power in heirs else ""
        return replace(after, units=tuple(units), start=replace(after.start, power=first))

    def nations(self, scenario: Scenario) -> Mapping[str, Holding]:
        facts = Facts.of(scenario)
        return {id: faces.holding(facts, power) for id, power in facts.powers.items()}

    def stock(self, scenario: Scenario, nation: str) -> Mapping[str, Stock]:
        facts = Facts.of(scenario)
        colours = self.nations(scenario).get(nation, Holding("neutral", "", ""))
        side = facts.powers[nation].side if nation in facts.powers else "axis"
        return {
            id: Stock(row.title, faces.plain_face(row, colours.palette, colours.tag, side), row.kind == "mine")
            for id, row in facts.types.items()
            if facts.in_play(row)
        }

    def picture(self, scenario: Scenario) -> Picture:
        facts, fields, tokens = Facts.of(scenario), [], []
        for n, unit in enumerate(facts.setup.units):
            power, row = facts.power_of(unit), facts.type_of(unit)
            if power is None or row is None or unit.hex is None:
                continue
            if unit.facing in facts.map.neighbours(unit.hex) and row.kind == "mine":
                fields.append(Minefield(unit.hex, unit.facing or 0, unit.count, faces.holding(facts, power)))
            else:
                face = replace(faces.face(facts, power, row), count=unit.count)
                token = Counter(str(n), power.side, faces.title(power, row), face, unit.hex, members=(str(n),))
                tokens.append((faces.rank(facts, power, row), unit.hex, token))
        stacks: dict[Space, tuple[Counter, ...]] = {}
        for _, space, token in sorted(tokens, key=itemgetter(0)):
            stacks[space] = (*stacks.get(space, ()), token)
        return Picture(stacks, holdings=faces.holdings(facts, facts.holders), minefields=tuple(fields))

    def give(self, scenario: Scenario, space: Space, nation: str, capital: bool = False) -> AreaSetup | Refusal:
        facts = Facts.of(scenario)
        if nation and facts.map.areas[space].sea:
            return refuse("Nobody owns a sea zone")

        def changed(power: Power) -> Power:
            lands, seat = set(power.territories) - {space}, power.capital
            if power.id == nation:
                lands.add(space)
                seat = space if capital else seat
            occupies = tuple(other for other in power.occupies if other != space)
            seat = seat if seat in lands else None
            return replace(power, territories=tuple(sorted(lands)), capital=seat, occupies=occupies)

        return replace(facts.setup, powers=tuple(map(changed, facts.setup.powers)))

    def add(
        self, scenario: Scenario, nation: str, kind: str, amount: int, space: Space, across: Space | None = None
    ) -> AreaSetup | Refusal:
        facts = Facts.of(scenario)
        power, row, units = facts.powers.get(nation), facts.types[kind], list(facts.setup.units)
        if power is None:
            return refuse("Choose a power first")
        for n, unit in enumerate(units):
            if (facts.power_of(unit), facts.type_of(unit), unit.hex, unit.facing) == (power, row, space, across):
                if unit.count + amount > 0:
                    units[n] = replace(unit, count=min(_MOST_ALIKE, unit.count + amount))
                else:
                    del units[n]
                return replace(facts.setup, units=tuple(units))
        if amount < 1:
            return refuse(f"{power.title} has no {row.noun} there")
        stem = re.sub(r"\W+", "-", f"{nation} {kind} {facts.map.label(space)}").casefold().strip("-")
        ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        id = next(id for id in ids if all(unit.id != id for unit in units))
        new = AreaUnit(id=id, side=power.side, power=nation, type=kind, count=amount, hex=space, facing=across)
        fault = unit_fault(facts, new)
        return refuse(capitalized(fault)) if fault else replace(facts.setup, units=(*units, new))
