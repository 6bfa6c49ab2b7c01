"""Strongpoints (STR-4 to STR-9, STR-14, FORT-3, SUP-14): markers in a layer. `building.py` puts them there."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Badge, Face, Marker, Tray
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Reminder
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.vocabulary import Setting
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.events import Added, Began, Boxed, Entered, Event, Granted
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.situation import Fortifies, Play, Situation, Works
from efsdesk.rules.efs.special import building
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.special.building import BUILDER, IN_HAND, LAYER, TYPE_E, UNFINISHED
from efsdesk.rules.efs.special.engineers import engineers
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET, foe
from efsdesk.rules.efs.turn.supply_phase import passes_supply_check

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

_CUT_OFF = "strongpoint-emergency"
_FINISHED = ": +1 to its defenders; blocks enemy roads, railways and supply (STR-4, STR-7)"


def _strongpoints(now: Situation, side: str, finished: bool) -> list[Space]:
    wanted = side if finished else side + UNFINISHED
    return sorted(space for space, value in now.layer(LAYER).items() if value == wanted)


def _remove(play: Play, space: Space, cause: str, *rules: str) -> None:
    play.paint(LAYER, {space: None})
    play.paint(_CUT_OFF, {space: None})
    play.unmark((piece.id for piece in play.now.at(space)), BUILDER)
    play.log(f"The strongpoint in {play.now.board.title(space)} {cause}", *rules, space=space)


class Strongpoints(Fortifies, Special):
    rulebook = _RULEBOOK
    layers = {LAYER: Setting("Strongpoint", ("", *(side + state for side in SIDES for state in ("", UNFINISHED))))}
    tracks = {IN_HAND: Setting("Soviet strongpoints to place this turn")}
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
        for n, space in enumerate(start.under_construction.get("axis", ())):
            if not engineers(now, now.troops(space, AXIS)):
                message = f"the unfinished Axis strongpoint in {now.board.label(space)} has no engineer (STR-14)"
                yield Problem("warning", message, ("start", "under-construction", AXIS, n), space)

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        def listed(finished: bool) -> dict[Any, tuple[Space, ...]]:
            return {side: tuple(spaces) for side in SIDES if (spaces := _strongpoints(now, side, finished))}

        return replace(setup, start=replace(setup.start, strongpoints=listed(True), under_construction=listed(False)))

    def works(self, now: Situation, side: str) -> Mapping[Space, Works]:
        return dict.fromkeys(
            _strongpoints(now, side, True), Works(side, "strongpoint", "STR-7", "STR-4", "STR-5", "STR-6")
        )

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is not None:
            label = f"Build a strongpoint in {now.board.label(piece.space)}"
            site = building.site(now, piece.side, piece.space)
            yield Offer(label, refusal=site) if isinstance(site, Refusal) else Offer(label, site.action)

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if now.phase.kind != "engineering":
            return
        sites = building.sites(now, side) if side == AXIS or building.in_hand(now) else None
        if sites and side == SOVIET:
            refusal = building.forbidden(now, side) or (None if sites.lit else refuse("No hex can take one", "STR-3"))
            yield Offer(f"Place a strongpoint ({building.in_hand(now)} left)", targets=sites, refusal=refusal)
        elif sites and sites.lit:
            yield Offer("Build a strongpoint", targets=sites, detail="In an engineer's hex (STR-13)")

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        if side == SOVIET and not building.forbidden(now, side):
            yield Reminder(f"{counted(building.in_hand(now), 'strongpoint')} will lapse (STR-10)")

    def warnings(self, now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Iterable[str]:
        for piece in pieces:
            if (
                not path
                and BUILDER in piece.marks
                and sum(BUILDER in other.marks for other in now.at(where(piece))) == 1
            ):
                yield f"{now.name(piece)} abandons its unfinished strongpoint if it moves (STR-14)."

    def on(self, play: Play, event: Event) -> None:
        match event:
            case Added(start=True):
                self._set_up(play)
            case Granted("strongpoints" | "type-e" as row, amount):
                play.add(IN_HAND if row == "strongpoints" else TYPE_E, amount)
            case Began("engineering", side):
                self._demolish_and_finish(play, side)
            case Began("supply-checked", side):
                self._check_supply(play, side)
            case Entered(id, path, _) if play.state.layers.get(LAYER):
                play.unmark([id], BUILDER)
                for space in path:
                    if play.now.layer(LAYER).get(space) == foe(play.piece(id).side) + UNFINISHED:
                        _remove(play, space, "is overrun before it is finished", "FORT-3")
                self._check_builders(play)
            case Boxed():
                self._check_builders(play)

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        return [Badge("B", "Building a strongpoint (STR-14)")] if BUILDER in piece.marks else []

    def markers(self, now: Situation) -> Iterable[Marker]:
        for space, value in sorted(now.layer(LAYER).items()):
            side, finished = str(value).removesuffix(UNFINISHED), value in SIDES
            state = _FINISHED if finished else f"{UNFINISHED}: no effect yet, and lost if the enemy enters (FORT-3)"
            cut_off = space in now.layer(_CUT_OFF)
            meaning = f"{side.capitalize()} strongpoint{state}"
            if cut_off:
                meaning += ". In Emergency Supply (SUP-14)"
            symbol = "strongpoint" if finished else "strongpoint-building"
            yield Marker(space, symbol, "german" if side == AXIS else SOVIET, meaning, "E" if cut_off else "")

    def trays(self, now: Situation) -> Iterable[Tray]:
        if count := building.in_hand(now):
            kinds = f", {now.number(TYPE_E)} of type E," if now.number(TYPE_E) > 0 else ""
            yield Tray("Strongpoints", SOVIET, note=f"{count}{kinds} to place in Soviet Engineering (STR-10)")

    def _set_up(self, play: Play) -> None:
        start = play.now.setup.start
        for table, state in ((start.strongpoints, ""), (start.under_construction, UNFINISHED)):
            play.paint(LAYER, {space: side + state for side, spaces in table.items() for space in spaces})
        now = play.now
        play.mark((p.id for s in _strongpoints(now, AXIS, False) for p in engineers(now, now.troops(s, AXIS))), BUILDER)

    def _demolish_and_finish(self, play: Play, side: str) -> None:
        now = play.now
        for space in _strongpoints(now, foe(side), True):
            if sappers := [piece for piece in now.troops(space, side) if now.profile(piece).sapper]:
                _remove(play, space, f"is destroyed by {now.name(sappers[0])}", "STR-8")
        for space in _strongpoints(now, side, False):
            play.paint(LAYER, {space: side})
            play.unmark((piece.id for piece in now.at(space)), BUILDER)
            play.log(
                f"The strongpoint in {now.board.title(space)} is finished",
                "STR-14" if side == AXIS else "FORT-3",
                space=space,
            )

    def _check_supply(self, play: Play, side: str) -> None:
        now = play.now
        for space in (*_strongpoints(now, side, True), *_strongpoints(now, side, False)):
            if passes_supply_check(now, side, space):
                play.paint(_CUT_OFF, {space: None})
            elif space in now.layer(_CUT_OFF):
                _remove(play, space, "is lost for want of supply", "STR-9", "SUP-14")
            else:
                play.paint(_CUT_OFF, {space: 1})
                play.log(
                    f"The strongpoint in {now.board.title(space)} is marked Emergency Supply",
                    "STR-9",
                    "SUP-14",
                    space=space,
                )

    def _check_builders(self, play: Play) -> None:
        for space in _strongpoints(play.now, AXIS, False):
            if not any(BUILDER in piece.marks for piece in play.now.at(space)):
                _remove(play, space, "is abandoned by its engineer", "STR-14")
