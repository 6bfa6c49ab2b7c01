"""Strongpoints (STR-1 to STR-14, SPC-12, FORT-3, SUP-14): markers in a layer, which belong to no piece."""

from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Badge, Face, Marker, Tray
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Reminder, Sites, Target, Tip
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Setting
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.announcements import Added, Announcement, Began, Boxed, Entered, Granted
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit, Side
from efsdesk.rules.efs.situation import Fortifies, Play, Situation, Works
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.special.engineers import CONVERTED_RAIL, engineers
from efsdesk.rules.efs.supply import trace, unsupplied_hex
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET, TURN, foe
from efsdesk.rules.efs.turn.supply_phase import passes_supply_check
from efsdesk.rules.efs.turn.work_order import BUILDING, note_work, out_of_order

_RULEBOOK = """
# Strongpoints
STR-1 (sourced) Both sides build strongpoints. A scenario can forbid it for either side, and usually does for the Axis.
STR-2 (sourced) A hex holds one strongpoint at most. A fortified line on its hexsides is no obstacle.
STR-3 (sourced, reading) The hex must be in General Supply. An enemy ZOC is no obstacle. Reading: the hex is not owned
    by the enemy, and holds no enemy unit.
STR-4 (sourced) A completed strongpoint gives its defenders +1 DRM.
STR-5 (sourced) Asterisk results count against an attacker of a completed strongpoint.
STR-6 (sourced) A completed strongpoint makes an overrun much less likely; see OVR-6 and OVR-8.
STR-7 (sourced, reading) Until it is destroyed, a strongpoint blocks the enemy's road movement, rail conversion and
    supply routes through its hex, even when its owner has left it. Reading: the enemy pays that hex's off-road cost,
    plus MOV-8, and cannot move through it by rail.
    Note: Nothing enters that hex by rail, not even an armored train, which may still attack it. A unit that stands
    there may leave by rail.
STR-8 (sourced) A side destroys an enemy strongpoint in its own Engineering Phase by having a division or an engineer in
    the hex. Smaller units of other types do not suffice.
STR-9 (sourced, reading) A strongpoint that is cut off goes out of supply and is then lost; SUP-14 gives the timing.
    Reading: an enemy ZOC on its own hex does not cut it off, as in STR-3.
STR-10 (sourced, reading) The Soviet player gets strongpoints only from the Replacements Table. They need no engineer,
    and arrive under construction. Reading: they are held until that turn's Soviet Engineering Phase, placed there, and
    lapse if unused.
STR-11 (sourced) A Soviet strongpoint arrives completed if its hex holds an engineer that is in General Supply, has used
    neither strategic nor rail movement this turn, and has converted no rail this turn.
STR-12 (sourced) A Soviet engineer within Command Range of a non-operational (non-op) HQ cannot place a strongpoint, so
    STR-11 fails there. HQ-5 limits placement without an engineer.
STR-13 (sourced) The Axis player needs an engineer in General Supply, which starts a strongpoint under construction in
    its own hex.
STR-14 (sourced) That strongpoint is completed in the next Axis Engineering Phase if the engineer has stayed. It is
    removed the moment the engineer leaves.
SPC-12 (house) Type E strongpoints are placed like the rest; their only difference is the exemption in HQ-5.
"""

_LAYER = "strongpoint"
"""Each strongpoint's side, followed by `_UNFINISHED` until it is completed."""
_UNFINISHED = " under construction"
BUILDER = "building"
_IN_HAND, _TYPE_E = TURN + "strongpoints", TURN + "strongpoints-e"
"""The Soviet strongpoints still to place this turn, and how many of those are type E."""
_CUT_OFF = "strongpoint-emergency"
_FINISHED = ": +1 to its defenders; blocks enemy roads, railways and supply (STR-4, STR-7)"


def _strongpoints(now: Situation, side: str, finished: bool) -> list[Space]:
    wanted = side if finished else side + _UNFINISHED
    return sorted(space for space, value in now.layer(_LAYER).items() if value == wanted)


def _in_hand(now: Situation) -> int:
    return 0 if SOVIET in now.options.no_strongpoints else max(0, now.number(_IN_HAND))


def _forbidden(now: Situation, side: str) -> Refusal | None:
    """Why this side can build nowhere just now."""
    if side in now.options.no_strongpoints:
        return refuse(f"This scenario allows no {side.capitalize()} strongpoints", "STR-1")
    if side == AXIS:
        return out_of_order(now, side, BUILDING, "STR-13")
    if refusal := out_of_order(now, side, BUILDING, "STR-10"):
        return refusal
    return None if _in_hand(now) else refuse("The Replacements Table has given none to place", "STR-10")


def _site(now: Situation, side: str, space: Space) -> Target | Refusal:
    if refusal := _forbidden(now, side) or together([_bad_ground(now, side, space), _no_workers(now, side, space)]):
        return refusal
    if side == SOVIET and _slow_work(now, space) is None:
        return Target(BuildStrongpoint(space), "now", "ready")
    return Target(BuildStrongpoint(space))


@cached
def _sites(now: Situation, side: str) -> Sites:
    def tip(space: Space) -> Tip:
        if side == AXIS:
            lines = [f"Finished next turn if {now.name(_builders(now, space)[0])} stays (STR-14)"]
        elif slow := _slow_work(now, space):
            lines = [f"Under construction until next turn. {slow}"]
        else:
            lines = ["Finished at once by its engineer (STR-11)"]
        if command.paralysed(now, space, side):
            lines.append("Uses a type E strongpoint (SPC-12)")
        return Tip(f"Strongpoint in {now.board.title(space)}", tuple(lines))

    if side == AXIS:
        candidates = set(map(where, _axis_engineers(now).pieces))
    else:
        supply = trace(now, SOVIET)
        candidates = {*supply.hexes, *filter(supply.would_reach, supply.tracer.zoc)}
    return Sites("Click a lit hex for the strongpoint", candidates, lambda space: _site(now, side, space), tip)


@per_piece
def _axis_engineers(now: Situation, piece: Piece) -> bool:
    return piece.side == AXIS and piece.space is not None and bool(engineers(now, [piece]))


class BuildStrongpoint(PhaseAction[Situation], frozen=True):
    space: Space

    def perform(self, play: Play) -> None:
        now, side, space = play.now, play.now.phase.side, self.space
        if side == AXIS:
            finished, rule = False, "STR-13"
            play.mark(ids_of(_builders(now, space)), BUILDER)
        else:
            finished = _slow_work(now, space) is None
            rule = "STR-11" if finished else "STR-10"
            if command.paralysed(now, space) or now.number(_TYPE_E) >= now.number(_IN_HAND):
                play.add(_TYPE_E, -1)
            play.add(_IN_HAND, -1)
        note_work(play, BUILDING)
        play.paint(_LAYER, {space: side if finished else side + _UNFINISHED})
        text = f"{side.capitalize()} strongpoint {'built' if finished else 'begun'} in {now.board.title(space)}"
        play.log(text, rule, space=space)


def _builders(now: Situation, space: Space) -> list[Piece]:
    return [piece for piece in engineers(now, now.troops(space, AXIS)) if terms.OOS not in piece.marks]


def _bad_ground(now: Situation, side: str, space: Space) -> Refusal | None:
    if space in now.layer(_LAYER):
        return refuse("A hex holds one strongpoint at most", "STR-2")
    if any(piece.side != side for piece in now.at(space)):
        return refuse(f"{now.board.title(space)} holds an enemy unit", "STR-3")
    if now.owner(space) == foe(side):
        return refuse(f"The enemy owns {now.board.title(space)}", "STR-3")
    # STR-3: an enemy ZOC is no obstacle.
    return None if trace(now, side).would_reach(space) else unsupplied_hex(now, side, space, "STR-3")


def _no_workers(now: Situation, side: str, space: Space) -> Refusal | None:
    if side == AXIS:
        return None if _builders(now, space) else refuse("It takes an engineer there, in General Supply", "STR-13")
    if (hq := command.paralysed(now, space)) and not now.number(_TYPE_E):
        own = ["STR-12"] if engineers(now, now.troops(space, SOVIET)) else []
        return refuse(f"{now.name(hq)} is non-op: only a type E strongpoint goes in its range", "HQ-5", *own)
    return None


def _slow_work(now: Situation, space: Space) -> Refusal | None:
    """STR-11 and STR-12: why a Soviet strongpoint here would not be finished at once."""
    present = engineers(now, now.troops(space, SOVIET))
    if not present:
        return refuse("No engineer is there", "STR-11")
    if command.paralysed(now, space):
        return refuse("Its engineer is in range of a non-op HQ", "STR-12")
    spent = {terms.OOS, terms.BY_RAIL, terms.BY_STRATEGIC, CONVERTED_RAIL}
    if all(spent.intersection(piece.marks) for piece in present):
        text = "Its engineer is Out of Supply, or has used strategic or rail movement or converted rail"
        return refuse(text, "STR-11")
    return None


def _report(play: Play, space: Space, text: str, *rules: str) -> None:
    play.log(f"The strongpoint in {play.now.board.title(space)} {text}", *rules, space=space)


def _remove(play: Play, space: Space, cause: str, *rules: str) -> None:
    play.paint(_LAYER, {space: None})
    play.paint(_CUT_OFF, {space: None})
    play.unmark(ids_of(play.now.at(space)), BUILDER)
    _report(play, space, cause, *rules)


def _set_up(play: Play) -> None:
    start = play.now.setup.start
    for table, state in ((start.strongpoints, ""), (start.under_construction, _UNFINISHED)):
        play.paint(_LAYER, {space: side + state for side, spaces in table.items() for space in spaces})
    now = play.now
    play.paint(_CUT_OFF, {space: 1 for space in start.unsupplied_strongpoints if space in now.layer(_LAYER)})
    for space in _strongpoints(now, AXIS, finished=False):
        play.mark(ids_of(engineers(now, now.troops(space, AXIS))), BUILDER)


def _demolish_and_finish(play: Play, side: str) -> None:
    now = play.now
    for space in _strongpoints(now, foe(side), finished=True):
        if sappers := [piece for piece in now.troops(space, side) if now.profile(piece).sapper]:
            _remove(play, space, f"is destroyed by {now.name(sappers[0])}", "STR-8")
    for space in _strongpoints(now, side, finished=False):
        play.paint(_LAYER, {space: side})
        play.unmark(ids_of(now.at(space)), BUILDER)
        _report(play, space, "is finished", "STR-14" if side == AXIS else "FORT-3")


def _check_supply(play: Play, side: str) -> None:
    now = play.now
    for space in (*_strongpoints(now, side, finished=True), *_strongpoints(now, side, finished=False)):
        if passes_supply_check(now, side, space):
            play.paint(_CUT_OFF, {space: None})
        elif space in now.layer(_CUT_OFF):
            _remove(play, space, "is lost for want of supply", "STR-9", "SUP-14")
        else:
            play.paint(_CUT_OFF, {space: 1})
            _report(play, space, "is marked Emergency Supply", "STR-9", "SUP-14")


def _check_builders(play: Play) -> None:
    for space in _strongpoints(play.now, AXIS, finished=False):
        if not any(BUILDER in piece.marks for piece in play.now.at(space)):
            _remove(play, space, "is abandoned by its engineer", "STR-14")


class Strongpoints(Fortifies, Special):
    rulebook = _RULEBOOK
    layers = {_LAYER: Setting("Strongpoint", ("", *(side + state for side in SIDES for state in ("", _UNFINISHED))))}
    tracks = {_IN_HAND: Setting("Soviet strongpoints to place this turn")}
    marker_faces = tuple(
        Face(palette, symbol, caption=caption)
        for palette in ("soviet", "german")
        for symbol, caption in (("strongpoint", "Strongpoint"), ("strongpoint-building", "Building"))
    )

    def claims(self, unit: EfsUnit) -> bool:
        return unit.type == "engineer"

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        start, seen = now.setup.start, set()
        for key, table in (("strongpoints", start.strongpoints), ("under-construction", start.under_construction)):
            for side, spaces in table.items():
                for n, space in enumerate(spaces):
                    if space in seen or now.at_sea(space):
                        fault = "is at sea" if now.at_sea(space) else "has two strongpoints (STR-2)"
                        yield Problem("error", f"{now.board.label(space)} {fault}", ("start", key, side, n), space)
                    seen.add(space)
        for n, space in enumerate(start.unsupplied_strongpoints):
            if space not in seen:
                message = f"{now.board.label(space)} has no strongpoint to be in Emergency Supply"
                yield Problem("warning", message, ("start", "unsupplied-strongpoints", n), space)
        for n, space in enumerate(start.under_construction.get("axis", ())):
            if not engineers(now, now.troops(space, AXIS)):
                message = f"the unfinished Axis strongpoint in {now.board.label(space)} has no engineer (STR-14)"
                yield Problem("warning", message, ("start", "under-construction", AXIS, n), space)

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        def listed(finished: bool) -> dict[Side, tuple[Space, ...]]:
            return {side: tuple(spaces) for side in get_args(Side) if (spaces := _strongpoints(now, side, finished))}

        start = replace(
            setup.start,
            strongpoints=listed(finished=True),
            under_construction=listed(finished=False),
            unsupplied_strongpoints=tuple(sorted(now.layer(_CUT_OFF))),
        )
        return replace(setup, start=start)

    def works(self, now: Situation, side: str) -> Mapping[Space, Works]:
        works = Works(side, "strongpoint", "STR-7", "STR-4", "STR-5", "STR-6")
        return dict.fromkeys(_strongpoints(now, side, finished=True), works)

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is not None:
            label = f"Build a strongpoint in {now.board.label(piece.space)}"
            site = _site(now, piece.side, piece.space)
            yield Offer(label, refusal=site) if isinstance(site, Refusal) else Offer(label, site.action)

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if now.phase.kind != "engineering":
            return
        if side == SOVIET and _in_hand(now):
            sites, refusal = _sites(now, side), _forbidden(now, side)
            if not (refusal or sites.lit):
                refusal = refuse("No hex can take one", "STR-3")
            yield Offer(f"Place a strongpoint ({_in_hand(now)} left)", targets=sites, refusal=refusal)
        elif side == AXIS and _sites(now, side).lit:
            yield Offer("Build a strongpoint", targets=_sites(now, side), detail="In an engineer's hex (STR-13)")

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        if side == SOVIET and not _forbidden(now, side):
            yield Reminder(f"{counted(_in_hand(now), 'strongpoint')} will lapse (STR-10)")

    def warnings(self, now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Iterable[str]:
        if path:
            return
        for piece in pieces:
            if BUILDER in piece.marks and sum(BUILDER in other.marks for other in now.at(where(piece))) == 1:
                yield f"{now.name(piece)} abandons its unfinished strongpoint if it moves (STR-14)."

    def on(self, play: Play, event: Announcement) -> None:
        match event:
            case Added(start=True):
                _set_up(play)
            case Granted("strongpoints" | "type-e" as row, amount):
                play.add(_IN_HAND if row == "strongpoints" else _TYPE_E, amount)
            case Began("engineering", side):
                _demolish_and_finish(play, side)
            case Began("supply-checked", side):
                _check_supply(play, side)
            case Entered(id, path, _) if play.state.layers.get(_LAYER):
                play.unmark([id], BUILDER)
                for space in path:
                    if play.now.layer(_LAYER).get(space) == foe(play.piece(id).side) + _UNFINISHED:
                        _remove(play, space, "is overrun before it is finished", "FORT-3")
                _check_builders(play)
            case Boxed():
                _check_builders(play)

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        return [Badge("B", "Building a strongpoint (STR-14)")] if BUILDER in piece.marks else []

    def markers(self, now: Situation) -> Iterable[Marker]:
        for space, value in sorted(now.layer(_LAYER).items()):
            side, finished = str(value).removesuffix(_UNFINISHED), value in SIDES
            state = _FINISHED if finished else f"{_UNFINISHED}: no effect yet, and lost if the enemy enters (FORT-3)"
            cut_off = space in now.layer(_CUT_OFF)
            meaning = f"{side.capitalize()} strongpoint{state}"
            if cut_off:
                meaning += ". In Emergency Supply (SUP-14)"
            symbol = "strongpoint" if finished else "strongpoint-building"
            yield Marker(space, symbol, "german" if side == AXIS else SOVIET, meaning, "E" if cut_off else "")

    def trays(self, now: Situation) -> Iterable[Tray]:
        if count := _in_hand(now):
            kinds = f", {now.number(_TYPE_E)} of type E," if now.number(_TYPE_E) > 0 else ""
            yield Tray("Strongpoints", SOVIET, note=f"{count}{kinds} to place in Soviet Engineering (STR-10)")

    def has_a_part(self, now: Situation) -> bool:
        """The Soviets build them without engineers."""
        return True

    def provisions(self, now: Situation) -> Iterable[tuple[str, str]]:
        if barred := [side.capitalize() for side in now.options.no_strongpoints]:
            yield "Strongpoints", f"The {' side and the '.join(barred)} side may build none"
