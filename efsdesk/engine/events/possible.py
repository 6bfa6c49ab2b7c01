"""On which turns events could happen, and those that never can or would never stop."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from efsdesk.engine.events.conditions import land_of
from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.records import Event, When, conditions, demanded, ids_given
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.wording import counted
from efsdesk.engine.zones import spaces_of, title_of


def possible_turns(when: When, turns: range, earliest: Callable[[str], int | None]) -> set[int]:
    """Whatever the players do. `earliest` gives the first turn of the event or answer with an id, if it has one."""
    first, last = max(turns.start, when.from_turn or 0, when.turn or 0), min(turns.stop - 1, when.turn or turns.stop)
    if when.after:
        since = earliest(when.after)
        if since is None:
            return set()
        first = max(first, since + when.delay)
    found = set(range(first, min(last, when.until_turn or last) + 1))
    for part in when.all:
        found &= possible_turns(part, turns, earliest)
    if when.any:
        found &= {turn for part in when.any for turn in possible_turns(part, turns, earliest)}
    denied = when.not_
    if denied and denied == When(turn=denied.turn, from_turn=denied.from_turn, until_turn=denied.until_turn):
        found -= possible_turns(denied, turns, earliest)
    return found


def never_happening(scenario: Scenario) -> Iterator[tuple[int, str]]:
    """The index of each, with the cause."""
    events, turns = scenario.setup.events, scenario.rules.event_rules().turns(scenario)
    groups = Groups(scenario.setup.units)
    causes = {n: cause for n, event in enumerate(events) if (cause := _contradiction(scenario, groups, event.when))}
    earliest: dict[str, int] = {}
    first_turns: dict[int, int] = {}
    followers, to_try = defaultdict[str, list[int]](list), [n for n in range(len(events)) if n not in causes]
    for n, event in enumerate(events):
        for _, when in conditions(event.when):
            followers[plain_name(when.after)].append(n)
    while to_try:
        n = to_try.pop()
        possible = possible_turns(events[n].when, turns, lambda id: earliest.get(plain_name(id)))
        if n not in causes and possible and min(possible) < first_turns.get(n, turns.stop):
            first_turns[n] = min(possible)
            for id in ids_given(events[n]):
                earliest[id] = min(possible)
                to_try += followers[id]
    for n, event in enumerate(events):
        if n not in first_turns:
            yield n, causes.get(n) or _untimely(event.when, turns, earliest, scenario.rules.vocabulary.turn.lower())


def loop_in(events: Sequence[Event]) -> list[int]:
    """The indexes of repeating events that need nothing but each other, once something else has set one off."""
    repeating = {plain_name(event.id): n for n, event in enumerate(events) if event.repeat and event.id}
    causes = {n: [repeating[id] for id in _enough(events[n].when) if id in repeating] for n in repeating.values()}
    try:
        TopologicalSorter(causes).prepare()
    except CycleError as cycle:
        return sorted(set(cycle.args[1]))
    return []


def _enough(when: When) -> Iterator[str]:
    """The events of which any one makes it hold at once."""
    if when.after and when == When(after=when.after):
        yield plain_name(when.after)
    elif when == When(any=when.any) or (when == When(all=when.all) and len(when.all) == 1):
        for part in when.any or when.all:
            yield from _enough(part)


def _untimely(when: When, turns: range, earliest: dict[str, int], word: str) -> str:
    for _, part in conditions(when):
        first, last = part.turn or part.from_turn, part.turn or part.until_turn
        if part.after and plain_name(part.after) not in earliest:
            return f'it comes after "{part.after}", which never happens'
        if first and first >= turns.stop:
            return f"{word} {first} is after the last {word} ({turns.stop - 1})"
        if last and last < turns.start:
            return f"{word} {last} is before the first {word} ({turns.start})"
    return f"there is no {word} of the game on which all of its conditions can hold"


def _contradiction(scenario: Scenario, groups: Groups, when: When) -> str | None:
    parts, phases = demanded(when), scenario.rules.event_rules().phases(scenario)
    if len(weathers := {plain_name(part.weather) for part in parts if part.weather}) > 1:
        return f"the weather cannot be both {' and '.join(sorted(weathers))}"
    named = [set(phases[plain_name(part.phase)]) for part in parts if part.phase]
    if named and not set.intersection(*named):
        return "it cannot be two phases at once"
    holders: dict[int, str] = {}
    for part in parts:
        if part.not_ in parts:
            return "it asks for a condition and for its opposite"
        if cause := _beyond_reach(scenario, groups, part):
            return cause
        if part.holds is not None and not part.count:
            for space in land_of(scenario, part.holds):
                if holders.setdefault(space, plain_name(part.side)) != plain_name(part.side):
                    return f"both sides cannot hold {scenario.board.title(space)}"
        causes = [_contradiction(scenario, groups, each) for each in part.any]
        if causes and all(causes):
            return causes[0]
    return None


def _beyond_reach(scenario: Scenario, groups: Groups, when: When) -> str | None:
    rules, side = scenario.rules.event_rules(), plain_name(when.side)
    if when.holds is not None and spaces_of(scenario, when.holds):
        land, title = len(land_of(scenario, when.holds)), title_of(scenario, when.holds)
        if not land:
            return f"{title} is at sea, where nobody holds anything"
        if land < (when.count or 1):
            return f"{title} has only {land} to hold"
    if when.exits and not rules.has_exits(scenario):
        return "the scenario has no exit"
    if when.exits and len(groups[when.exits]) < (when.count or 1):
        return f'"{when.exits}" has only {counted(len(groups[when.exits]), "unit")}'
    if side and when.unit and all(unit.side != side for unit in groups[when.unit]):
        return f'"{when.unit}" is not of that side'
    about_units = when.enters is not None or when.near is not None or when.losses
    if side and about_units and not groups[side] and not scenario.rules.vocabulary.areas:
        return "that side has no units"
    return None
