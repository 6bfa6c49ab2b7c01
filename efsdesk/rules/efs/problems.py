"""What is wrong with a scenario: the list that `efsdesk check` prints and the editor shows."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import cast

from efsdesk.board.search import flood
from efsdesk.engine.draft import Draft
from efsdesk.engine.scenario import Place, Problem, Scenario, with_distinct_ids, with_written_ids
from efsdesk.engine.state import State
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.idle_keys import idle_keys
from efsdesk.rules.efs.opening import lay_out
from efsdesk.rules.efs.profile import kind_of, parse_values
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit, Victory
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.stacking import overstacked
from efsdesk.rules.efs.supply import has_route, listed_sources
from efsdesk.rules.efs.supply_cuts import what_cuts
from efsdesk.rules.efs.terms import AXIS, SIDES, foe
from efsdesk.rules.efs.turn import deployment
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.words import counted

_SOVIET_ONLY = {"hq", "ur-mg", "zap", "guards", "nkvd", "militia"}


def playable(scenario: Scenario) -> bool:
    return all(problem.severity != "error" for problem in problems(scenario, tracing=False))


def problems(scenario: Scenario, tracing: bool = True) -> list[Problem]:
    """Errors first. It copes with any draft, duplicate ids included.

    Without `tracing` it leaves out the warnings about supply and routes, which are slow on a large map.
    """
    setup = cast(EfsSetup, scenario.setup)
    units = with_distinct_ids(setup.units)
    play: Play = Draft(dataclasses.replace(scenario), State(seed=0))
    lay_out(play, units)
    now = play.now
    found = [problem for n, unit in enumerate(units) for problem in _of_unit(now, unit, ("units", n), tracing)]
    found += [*_of_stacks(now, units), *(_of_map(now) if tracing else ()), *_of_tables(now)]
    found += [problem for special in now.specials for problem in special.problems(now, units)]
    return with_written_ids(found, setup.units)


def misprints(now: Situation, unit: EfsUnit) -> Iterator[tuple[str, str]]:
    """What is wrong with the counter itself: each key, and the end of a sentence that starts with its name."""
    profile = now.profile_for(unit)
    for key, text in (("values", unit.values), ("back", unit.back), *(("reduced", text) for text in unit.reduced)):
        if text and parse_values(text, short=bool(profile.air)) is None:
            yield key, f'has "{text}", which is not attack-defense-MA such as "8-9-5"'
    if profile.air and not unit.values and not now.charts.air.model(unit.model):
        yield "model", f"needs values, or one of these models: {', '.join(now.charts.air.models)}"
    elif not (unit.values or profile.air or kind_of(unit, now.specials).printed):
        yield "values", 'needs values, such as "8-9-5"'
    if unit.side == AXIS and (kinds := _SOVIET_ONLY & {unit.type, *unit.traits}):
        yield "side", f"is Axis, but only the Soviets have {min(kinds)} units"
    if unit.losses >= profile.steps:
        yield "losses", f"has {counted(profile.steps, 'step')}, so it cannot have lost {unit.losses}"


def _of_unit(now: Situation, unit: EfsUnit, place: Place, tracing: bool) -> Iterator[Problem]:
    piece = now.pieces[unit.id]
    name, profile, setup, space = now.name(piece), now.profile(piece), now.setup, unit.hex

    def error(key: str, text: str) -> Problem:
        return Problem("error", f"{name} {text}", (*place, key), space, unit.id)

    def warning(key: str, text: str) -> Problem:
        return dataclasses.replace(error(key, text), severity="warning")

    yield from (error(key, text) for key, text in misprints(now, unit))
    yield from (warning(key, text) for key, text in idle_keys(unit, profile))
    if unit.arrives and unit.arrives > setup.turns:
        yield warning("arrives", f"arrives on turn {unit.arrives}, after the last turn ({setup.turns})")
    if unit.withdraws and not (unit.arrives or setup.start.turn) <= unit.withdraws <= setup.turns:
        yield warning("withdraws", f"is withdrawn on turn {unit.withdraws}, when it is not in the game")
    if space is None:
        if (
            piece.box in (terms.LATER, terms.ARRIVING)
            and not profile.air
            and not (unit.enters or listed_sources(now, unit.side))
        ):
            yield warning("enters", "has no hex at which to enter the map")
        if piece.box == terms.SET_UP and not deployment.zone(now, piece).lit:
            yield warning("near", "has no hex in its set-up zone where it can stand")
        return
    if unit.arrives or unit.box or unit.near is not None:
        yield warning("hex", "starts on the map, so its arrival, box or set-up zone is ignored")
    if profile.air:
        yield error("hex", "is an air unit, which has no hex (AIR-1)")
    elif now.at_sea(space) and profile.mobility != "water":
        yield error("hex", f"is a land unit at sea in {now.board.label(space)}")
    elif now.troops(space, foe(unit.side)):
        yield error("hex", f"shares {now.board.label(space)} with the enemy")
    elif (
        tracing
        and listed_sources(now, unit.side)
        and not has_route(now, piece)
        and not {terms.OOS, terms.EMERGENCY} & set(piece.marks)
    ):
        cause = what_cuts(now, unit.side, space).reason
        yield warning("hex", f"is unsupplied at the start. {cause}")
    if unit.facing is not None and unit.facing not in now.grid.neighbours(space):
        yield error("facing", f"faces {now.board.label(unit.facing)}, which is not next to {now.board.label(space)}")


def _of_stacks(now: Situation, units: Sequence[EfsUnit]) -> Iterator[Problem]:
    last = {unit.hex: n for n, unit in enumerate(units)}
    for side in SIDES:
        for space, points in overstacked(now, side).items():
            message = f"{now.board.title(space)} is overstacked: {points} of {now.charts.stacking_limit} points (STK-1)"
            yield Problem("warning", message, ("units", last[space], "hex"), space, units[last[space]].id)


def _of_map(now: Situation) -> Iterator[Problem]:
    board, converted = now.board, now.setup.start.converted_rail
    for kind, links in sorted(board.routes.items()):
        for a, b in sorted(links):
            if now.at_sea(a) or now.at_sea(b) or Quality.WATER in now.terrain.between(a, b):
                message = f"the {kind} is broken by the sea between {board.label(a)} and {board.label(b)}"
                yield Problem("warning", message, ("map", "routes", kind), a)

    def along(space: int) -> list[int]:
        return [
            n
            for n in now.grid.neighbours(space)
            if n in now.layer(terms.CONVERTED) and Quality.RAILWAY in now.terrain.along(space, n)
        ]

    joined = set(flood(listed_sources(now, AXIS), along).costs)
    for n, space in enumerate(converted):
        place = ("start", "converted-rail", n)
        if Quality.RAILWAY not in now.terrain.routes_in(space):
            yield Problem("warning", f"{board.label(space)} is listed as converted, but has no railway", place, space)
        elif space not in joined:
            joined |= flood([space], along).costs.keys()
            yield Problem(
                "warning",
                f"broken rail: the converted track at {board.label(space)} joins no Axis source",
                place,
                space,
            )


def _of_tables(now: Situation) -> Iterator[Problem]:
    setup, label = now.setup, now.board.label
    if setup.start.turn > setup.turns:
        yield Problem(
            "error", f"the game starts on turn {setup.start.turn}, after its last ({setup.turns})", ("start", "turn")
        )
    for space in sorted(set(setup.start.owner.get("axis", ())) & set(setup.start.owner.get("soviet", ()))):
        yield Problem("error", f"{label(space)} is listed for both sides", ("start", "owner"), space)
    for name in SIDES:
        if not listed_sources(now, name) and any(not has_route(now, piece) for piece in now.placed(name)):
            message = (
                f"the {name.capitalize()} side has no supply source, so its units are unsupplied at the start (SUP-1)"
            )
            yield Problem("warning", message, ("supply", name))
    for side, spaces in setup.supply.items():
        for n, space in enumerate(spaces):
            if now.at_sea(space):
                yield Problem(
                    "warning", f"the source {label(space)} is at sea; name the port instead", ("supply", side, n), space
                )
    for cup, mix in setup.cups.items():
        for n, text in enumerate(mix):
            if parse_values(text) is None or "?" in text:
                yield Problem("error", f'"{text}" is not attack-defense-MA such as "1-2-4"', ("cups", cup, n))
    for n, rule in enumerate(setup.weather):
        if bool(rule.fixed) == bool(rule.climate):
            yield Problem("error", 'give either "fixed" or "climate"', ("weather", n))
    for n, delivery in enumerate(setup.schedule):
        if delivery.turn > min(setup.turns, delivery.until or setup.turns):
            yield Problem(
                "warning", f"nothing arrives: turn {delivery.turn} is after the last one", ("schedule", n, "turn")
            )
        if delivery.asp and not any(now.profile(p).supply for p in now.pieces.values() if p.side == delivery.side):
            yield Problem(
                "warning", "ASPs arrive, but this side has no supply counters (ASP-5)", ("schedule", n, "asp")
            )
    if now.pieces and setup.victory == Victory():
        yield Problem("warning", "there are no victory conditions; the Axis will win with 1 VP", ("victory",))
