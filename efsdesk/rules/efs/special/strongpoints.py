"""Strongpoints (STR-1 to STR-14, FORT-3, SUP-14, SPC-12). They are markers in a layer, not pieces."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse, together
from efsdesk.engine.display import Badge, Face, Marker, Tray
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Reminder, Sites, Target, Tip
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.vocabulary import Setting
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.events import Added, Began, Boxed, Entered, Event, Granted
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.situation import Play, Situation, Works
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.special.engineers import CONVERTED_RAIL, engineers
from efsdesk.rules.efs.supply import trace, unsupplied_hex
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET, TURN, counted, foe
from efsdesk.rules.efs.turn.supply_phase import fed
from efsdesk.rules.efs.turn.work_order import BUILDING, note_work, out_of_order

LAYER = "strongpoint"
HELD, TYPE_E = TURN + "strongpoints", TURN + "strongpoints-e"
"""The Soviet strongpoints still to place this turn, and how many of those are type E."""
_UNFINISHED = " under construction"
_CUT_OFF = "strongpoint-emergency"
_BUILDER = "building"


def _of(now: Situation, side: str, finished: bool) -> list[Space]:
    return sorted(space for space, value in now.layer(LAYER).items() if value == side + _UNFINISHED * (not finished))


def _bad_site(now: Situation, side: str, space: Space) -> Refusal | None:
    if space in now.layer(LAYER):
        return refuse("A hex holds one strongpoint at most", "STR-2")
    # STR-3: an enemy ZOC is no obstacle.
    return None if trace(now, side).would_reach(space) else unsupplied_hex(now, side, space, "STR-3")


def _forbidden(now: Situation, side: str) -> Refusal | None:
    if side in now.setup.options.no_strongpoints:
        return refuse(f"This scenario allows no {side.capitalize()} strongpoints", "STR-1")
    return out_of_order(now, side, BUILDING, "STR-13" if side == AXIS else "STR-10")


def _slow_work(now: Situation, space: Space) -> Refusal | None:
    """STR-11 and STR-12: why a Soviet strongpoint here would not be finished at once."""
    present = engineers(now, now.troops(space, SOVIET))
    if not present:
        return refuse("No engineer is there", "STR-11")
    if command.paralysed(now, space):
        return refuse("Its engineer is in range of a non-op HQ", "STR-12")
    spent = {terms.OOS, terms.BY_RAIL, terms.BY_STRATEGIC, CONVERTED_RAIL}
    if all(spent.intersection(piece.marks) for piece in present):
        return refuse(
            "Its engineer is Out of Supply, or has used strategic or rail movement or converted rail", "STR-11"
        )
    return None


def _soviet_site(now: Situation, space: Space) -> Target | Refusal:
    refusal = _bad_site(now, SOVIET, space)
    if (hq := command.paralysed(now, space)) and not now.number(TYPE_E):
        own = ["STR-12"] if engineers(now, now.troops(space, SOVIET)) else []
        refusal = refusal or refuse(f"{now.name(hq)} is non-op: only type E goes in its range", "HQ-5", *own)
    ready = _slow_work(now, space) is None
    return refusal or Target(
        Action("strongpoint", spaces=(space,)), "now" if ready else "", "ready" if ready else "site"
    )


def _soviet_sites(now: Situation) -> Sites:
    def tip(space: Space) -> Tip:
        slow = _slow_work(now, space)
        line = f"Under construction until next turn. {slow}" if slow else "Finished at once by its engineer (STR-11)"
        kind = ("Uses a type E strongpoint (SPC-12)",) if command.paralysed(now, space) else ()
        return Tip(f"Strongpoint in {now.board.title(space)}", (line, *kind))

    supply = trace(now, SOVIET)
    candidates = {*supply.hexes, *filter(supply.would_reach, supply.tracer.zoc)}
    return Sites("Click a lit hex to place a strongpoint", candidates, lambda space: _soviet_site(now, space), tip)


def _place(play: Play, action: Action) -> None:
    now = play.now
    if action.pieces:
        side, space, finished, rule = AXIS, where(play.piece(action.pieces[0])), False, "STR-13"
        play.mark(action.pieces, _BUILDER)
    else:
        side, space = SOVIET, action.spaces[0]
        finished = _slow_work(now, space) is None
        rule = "STR-11" if finished else "STR-10"
        if command.paralysed(now, space) or now.number(TYPE_E) >= now.number(HELD):
            play.add(TYPE_E, -1)
        play.add(HELD, -1)
    note_work(play, BUILDING)
    play.paint(LAYER, {space: side + _UNFINISHED * (not finished)})
    play.log(
        f"{side.capitalize()} strongpoint {'built' if finished else 'begun'} in {now.board.title(space)}",
        rule,
        space=space,
    )


def _remove(play: Play, space: Space, cause: str, *rules: str) -> None:
    play.paint(LAYER, {space: None})
    play.paint(_CUT_OFF, {space: None})
    play.unmark((piece.id for piece in play.now.at(space)), _BUILDER)
    play.log(f"The strongpoint in {play.now.board.title(space)} {cause}", *rules, space=space)


class Strongpoints(Special):
    layers = {LAYER: Setting("Strongpoint", ("", *(side + state for side in SIDES for state in ("", _UNFINISHED))))}
    tracks = {HELD: Setting("Soviet strongpoints to place this turn")}
    actions = {"strongpoint": _place}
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

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        def listed(finished: bool) -> dict[Any, tuple[Space, ...]]:
            return {side: tuple(spaces) for side in SIDES if (spaces := _of(now, side, finished))}

        return replace(setup, start=replace(setup.start, strongpoints=listed(True), under_construction=listed(False)))

    def works(self, now: Situation, side: str) -> Mapping[Space, Works]:
        return dict.fromkeys(_of(now, side, True), Works(side, "strongpoint", "STR-7", "STR-4", "STR-5", "STR-6"))

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        space = piece.space
        if space is None:
            return
        label = f"Build a strongpoint in {now.board.label(space)}"
        if piece.side == AXIS:
            starved = refuse("The engineer is Out of Supply", "STR-13") if terms.OOS in piece.marks else None
            refusal = _forbidden(now, AXIS) or together([starved, _bad_site(now, AXIS, space)])
            detail = f"Finished next turn if {now.name(piece)} stays (STR-14)"
            yield Offer(label, Action("strongpoint", (piece.id,)), refusal=refusal, detail=detail)
        else:
            site = _forbidden(now, SOVIET) or self._none_held(now) or _soviet_site(now, space)
            yield Offer(label, refusal=site) if isinstance(site, Refusal) else Offer(label, site.action)

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if now.phase.kind != "engineering":
            return []
        if side == AXIS:
            return [
                o for piece in engineers(now, now.placed(AXIS)) for o in self.offers(now, piece) if o.refusal is None
            ]
        if self._none_held(now) or SOVIET in now.setup.options.no_strongpoints:
            return []
        sites = now.remember("strongpoint-sites", lambda: _soviet_sites(now))
        refusal = _forbidden(now, SOVIET) or (None if sites.lit else refuse("No hex can take one", "STR-3"))
        return [Offer(f"Place a strongpoint ({now.number(HELD)} left)", targets=sites, refusal=refusal)]

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        if (
            side == SOVIET
            and now.phase.kind == "engineering"
            and not self._none_held(now)
            and not _forbidden(now, side)
        ):
            yield Reminder(f"{counted(now.number(HELD), 'strongpoint')} will lapse (STR-10)")

    def confirm_move(self, now: Situation, piece: Piece) -> str:
        abandons = _BUILDER in piece.marks and sum(_BUILDER in other.marks for other in now.at(where(piece))) == 1
        return f"{now.name(piece)} abandons its unfinished strongpoint if it moves (STR-14)." if abandons else ""

    def on(self, play: Play, event: Event) -> None:
        match event:
            case Added(start=True):
                self._set_up(play)
            case Granted("strongpoints" | "type-e" as row, amount):
                play.add(HELD if row == "strongpoints" else TYPE_E, amount)
            case Began("engineering", side):
                self._demolish_and_finish(play, side)
            case Began("supply-checked", side):
                self._check_supply(play, side)
            case Entered(id, path, _) if play.state.layers.get(LAYER):
                play.unmark([id], _BUILDER)
                for space in path:
                    if play.now.layer(LAYER).get(space) == foe(play.piece(id).side) + _UNFINISHED:
                        _remove(play, space, "is overrun before it is finished", "FORT-3")
                self._check_builders(play)
            case Boxed():
                self._check_builders(play)

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        return [Badge("B", "Building a strongpoint (STR-14)")] if _BUILDER in piece.marks else []

    def markers(self, now: Situation) -> Iterable[Marker]:
        for space, value in sorted(now.layer(LAYER).items()):
            side, finished = str(value).removesuffix(_UNFINISHED), value in SIDES
            state = " (STR-4, STR-7)" if finished else f"{_UNFINISHED} (FORT-3)"
            cut_off = space in now.layer(_CUT_OFF)
            meaning = f"{side.capitalize()} strongpoint{state}{', in Emergency Supply (SUP-14)' * cut_off}"
            symbol = "strongpoint" if finished else "strongpoint-building"
            yield Marker(space, symbol, "german" if side == AXIS else SOVIET, meaning, "E" * cut_off)

    def trays(self, now: Situation) -> Iterable[Tray]:
        if not self._none_held(now) and SOVIET not in now.setup.options.no_strongpoints:
            kinds = f", {now.number(TYPE_E)} of type E," * (now.number(TYPE_E) > 0)
            yield Tray(
                "Strongpoints", SOVIET, note=f"{now.number(HELD)}{kinds} to place in Soviet Engineering (STR-10)"
            )

    def _none_held(self, now: Situation) -> Refusal | None:
        return None if now.number(HELD) > 0 else refuse("The Replacements Table has given none to place", "STR-10")

    def _set_up(self, play: Play) -> None:
        start = play.now.setup.start
        for table, state in ((start.strongpoints, ""), (start.under_construction, _UNFINISHED)):
            play.paint(LAYER, {space: side + state for side, spaces in table.items() for space in spaces})
        now = play.now
        play.mark((p.id for s in _of(now, AXIS, False) for p in engineers(now, now.troops(s, AXIS))), _BUILDER)

    def _demolish_and_finish(self, play: Play, side: str) -> None:
        now = play.now
        for space in _of(now, foe(side), True):
            if sappers := [piece for piece in now.troops(space, side) if now.profile(piece).sapper]:
                _remove(play, space, f"is destroyed by {now.name(sappers[0])}", "STR-8")
        for space in _of(now, side, False):
            play.paint(LAYER, {space: side})
            play.unmark((piece.id for piece in now.at(space)), _BUILDER)
            play.log(
                f"The strongpoint in {now.board.title(space)} is finished",
                "STR-14" if side == AXIS else "FORT-3",
                space=space,
            )

    def _check_supply(self, play: Play, side: str) -> None:
        now = play.now
        for space in (*_of(now, side, True), *_of(now, side, False)):
            if fed(now, side, space):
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
        for space in _of(play.now, AXIS, False):
            if not any(_BUILDER in piece.marks for piece in play.now.at(space)):
                _remove(play, space, "is abandoned by its engineer", "STR-14")
