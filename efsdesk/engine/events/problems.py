"""What can be wrong with a scenario's events."""

from collections.abc import Collection, Iterator

from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.in_force import with_option
from efsdesk.engine.events.kinds import is_given, kinds_for, kinds_in
from efsdesk.engine.events.possible import loop_in, never_happening
from efsdesk.engine.events.records import (
    MOST_DEPTH,
    MOST_EVENTS,
    MOST_PARTS,
    Event,
    Path,
    Then,
    When,
    conditions,
    effects,
    ends_the_game,
    ids_given,
    name_of,
    stocks_of,
)
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Problem, Scenario
from efsdesk.engine.wording import first_few, suggestion

Fault = tuple[str, str]
"""A key, or "" for the whole table, and what is wrong with it."""

_COMPANIONS = {
    When: ("side", "unit", "count", "die", "delay"),
    Then: ("at", "turns", "type", "value", "answers", "level", "power"),
}
"""The keys that are an error without a kind that reads them."""


def event_problems(scenario: Scenario) -> Iterator[Problem]:
    """Unknown places are left to `zone_problems`."""
    events = scenario.setup.events
    if len(events) > MOST_EVENTS:
        yield Problem("error", f"{len(events):,} events is over the limit of {MOST_EVENTS:,}", ("events",))
        return
    checker, sound = _Checker(scenario), True
    for n, event in enumerate(events):
        for path, message in checker.errors(event):
            sound = False
            yield Problem("error", message, ("events", n, *path))
        for path, message in checker.warnings(event):
            yield Problem("warning", message, ("events", n, *path))
    if not sound:
        return
    for n, cause in never_happening(scenario):
        yield Problem("warning", f"{name_of(n, events[n])} can never happen: {cause}", ("events", n, "when"))
    if loop := loop_in(events):
        names = first_few([name_of(n, events[n]) for n in loop])
        verb = "set each other off" if len(loop) > 1 else "sets itself off"
        message = f'a loop of events: {names} {verb} without end; add a "delay", or take away a "repeat"'
        yield Problem("error", message, ("events", loop[0], "when"))


class _Checker:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._rules = scenario, scenario.rules.event_rules()
        self._groups, self._sides = Groups(scenario.setup.units), scenario.rules.vocabulary.sides
        self._ids_seen: set[str] = set()
        # For each kind of blank: what it names, and the names that there are.
        self._names: dict[str, tuple[str, Collection[str]]] = {
            "side": ("side", self._sides),
            "phase": ("phase", self._rules.phases(scenario)),
            "weather": ("weather", self._rules.weathers),
            "limit": ("limit named", self._rules.limits(scenario)),
            "event": ("event or answer with the id", {id for e in scenario.setup.events for id in ids_given(e)}),
        }

    def errors(self, event: Event) -> Iterator[tuple[Path, str]]:
        whens, thens = list(conditions(event.when)), list(effects(event.then))
        for key, parts in (("when", whens), ("then", thens)):
            if len(parts) > MOST_PARTS or any(_depth(path) > MOST_DEPTH for path, _ in parts):
                yield (key,), f"this is over the limit of {MOST_PARTS} parts, or of {MOST_DEPTH} within each other"
                return
        for path, id in _ids_in(event):
            if plain_name(id) in self._ids_seen:
                yield path, f'the id "{id}" is used twice'
            self._ids_seen.add(plain_name(id))
        faults = [(path, self._of_condition(when)) for path, when in whens]
        faults += [(path, self._of_effect(then)) for path, then in thens]
        for path, found in faults:
            for key, message in found:
                yield (*path, key) if key else path, message

    def warnings(self, event: Event) -> Iterator[tuple[Path, str]]:
        if not event.then and not event.id:
            yield (), 'the event does nothing; give it an effect under "then"'
        endings = [n for n, then in enumerate(event.then) if ends_the_game(then)]
        for n in endings[1:]:
            yield ("then", n), "this does nothing, since an earlier effect ends the game"
        for path, then in effects(event.then):
            homeless = (unit for unit in self._groups[then.arrive] if unit.hex is None and then.at is None)
            if unit := next((unit for unit in homeless if not self._rules.has_entry(self._scenario, unit)), None):
                advice = 'say "at" which place it arrives'
                yield (*path, "arrive"), f"{unit.name or unit.id} has no hex at which to enter the map; {advice}"

    def _of_condition(self, when: When) -> Iterator[Fault]:
        if when == When():
            yield "", "no condition is given, such as turn = 2"
        yield from _of_keys(when)
        yield from self._of_names(when)

    def _of_effect(self, then: Then) -> Iterator[Fault]:
        if not kinds_in(then):
            yield "", 'nothing is done here; give a key such as "message", "arrive" or "points"'
        yield from _of_keys(then)
        if then.choice and not then.answers:
            yield "choice", 'a choice needs "answers", each with its "text"'
        if any(not answer.text.strip() for answer in then.answers):
            yield "answers", 'an answer needs some "text"'
        yield from self._of_names(then)
        yield from self._of_stocks(then)
        if then.option:
            yield from self._of_option(then)

    def _of_names(self, part: When | Then) -> Iterator[Fault]:
        blanks = {blank.key: blank.kind for kind in kinds_for(part).values() for blank in kind.blanks}
        for key, named in blanks.items():
            name = getattr(part, key)
            if named in self._names:
                yield from _unknown(key, name, *self._names[named])
            elif named == "units" and name and not self._groups[name] and plain_name(name) not in self._sides:
                hint = suggestion(name, self._groups.names, listing=False)
                yield key, f'there is no unit or formation "{name}"{hint}'

    def _of_stocks(self, then: Then) -> Iterator[Fault]:
        stocks, changed = self._rules.stocks, [stock for stock, _ in stocks_of(then)]
        if lacking := [stock for stock in changed if stock not in stocks]:
            yield lacking[0], f'a game of these rules has no "{lacking[0]}" for an event to change'
        elif changed:
            yield from _unknown("type", then.type, "type", [kind for stock in changed for kind in stocks[stock]])
            named = then.power or plain_name(then.side) in self._sides
            if named and (fault := self._rules.stock_fault(self._scenario, then)):
                yield changed[0], fault

    def _of_option(self, then: Then) -> Iterator[Fault]:
        if plain_name(then.option) in self._rules.fixed_options:
            yield "option", f'the option "{then.option}" cannot change once a game has begun'
            return
        try:
            with_option(self._scenario.setup.rule_options, then)
        except ValueError as error:
            yield "option", str(error)


def _ids_in(event: Event) -> Iterator[tuple[Path, str]]:
    if event.id:
        yield ("id",), event.id
    for path, then in effects(event.then):
        yield from (((*path, "answers", n, "id"), answer.id) for n, answer in enumerate(then.answers) if answer.id)


def _depth(path: Path) -> int:
    return sum(step in ("all", "any", "not", "answers") for step in path)


def _of_keys(part: When | Then) -> Iterator[Fault]:
    """Those that are given for nothing, and a side that is lacking."""
    kinds, given = kinds_for(part), kinds_in(part)
    for key in _COMPANIONS[type(part)]:
        readers = [name for name, kind in kinds.items() if key in kind.keys]
        harmless = key == "side" and ("lost" in given or "exits" in given)
        if is_given(part, key) and not harmless and set(readers).isdisjoint(given):
            wanted = " or ".join(f'"{name}"' for name in readers)
            yield key, f'"{key}" means nothing without {wanted}'
    for name in given:
        for_a_power = name == "supply" and is_given(part, "power")
        if kinds[name].needs_side and not part.side and not for_a_power:
            yield name, f'"{name}" needs a "side"'


def _unknown(key: str, name: str, noun: str, known: Collection[str]) -> Iterator[Fault]:
    if name and plain_name(name) not in known:
        ending = suggestion(name, sorted(known)) if known or key == "after" else "; this scenario can have none"
        yield key, f'there is no {noun} "{name}"{ending}'
