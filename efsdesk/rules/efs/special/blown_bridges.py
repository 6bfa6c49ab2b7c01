"""Blowing and repairing the map's own bridges, where the scenario allows it (VAR-2)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from efsdesk.board import Border, link
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Offer
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Added, Announcement
from efsdesk.rules.efs.setup import BlownBridge, EfsSetup, EfsUnit
from efsdesk.rules.efs.situation import Play, Situation, note_blown
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.special.engineers import engineers
from efsdesk.rules.efs.supply import has_route
from efsdesk.rules.efs.terms import PHASE, foe
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.hexwar.terrain import Quality

_DEMOLITION = Variant(
    "VAR-2",
    "blown-bridges",
    title="Printed bridges can be blown",
    help="Any unit may try in Engineering; engineers repair",
    changes=("BRG-7",),
    standing=("borrowed", "house"),
    text="The map's own bridges can be demolished [B]. In its Engineering phase a side may try once for each bridge "
    "that has one of its combat units at either end: it succeeds on a roll of 1 to 5, or always with an "
    "engineer. No road or railway then crosses that hexside, for either side. An engineer at either end repairs "
    "it in a later Engineering phase if it has not moved that turn, is in General Supply, and no enemy is at "
    "the other end [H].",
    note="The newer edition, and players' reports of Kiev to Rostov, allow demolition; no source gave the procedure. "
    "A bridge unit can span the gap, but carries no road or railway.",
)

_DIE, _BLOWS_UP_TO = 10, 5


def _title(now: Situation, bridge: Border) -> str:
    return f"from {now.board.title(bridge[0])} to {now.board.title(bridge[1])}"


def _worked_on(bridge: Border) -> str:
    return f"{PHASE}bridge.{bridge[0]}.{bridge[1]}"


def _is_printed(now: Situation, bridge: Border) -> bool:
    terrain = now.printed_terrain
    return Quality.RIVER in terrain.between(*bridge) and bool(terrain.along(*bridge))


def _at_either_end(now: Situation, bridge: Border, side: str) -> list[Piece]:
    return [piece for space in bridge for piece in now.troops(space, side)]


class BlowBridge(PhaseAction[Situation], frozen=True):
    bridge: Border

    def perform(self, play: Play) -> None:
        now, bridge = play.now, self.bridge
        play.set(_worked_on(bridge), 1)
        sure = engineers(now, _at_either_end(now, bridge, now.phase.side))
        roll = 0 if sure else play.roll(_DIE, "demolition", *bridge)
        if roll <= _BLOWS_UP_TO:
            note_blown(play, now.blown_bridges | {bridge})
        outcome = "is blown" if roll <= _BLOWS_UP_TO else "still stands"
        how = f"by {now.name(sure[0])}" if sure else f"on a roll of {roll}"
        play.log(f"The bridge {_title(now, bridge)} {outcome}, {how}", "VAR-2", space=bridge[0])


class RepairBridge(PhaseAction[Situation], frozen=True):
    bridge: Border

    def perform(self, play: Play) -> None:
        now = play.now
        play.set(_worked_on(self.bridge), 1)
        note_blown(play, now.blown_bridges - {self.bridge})
        play.log(f"The bridge {_title(now, self.bridge)} is repaired", "VAR-2", space=self.bridge[0])


def _cannot_repair(now: Situation, bridge: Border, side: str) -> Refusal | None:
    crew = engineers(now, _at_either_end(now, bridge, side))
    if not crew:
        return refuse("It needs an engineer at one end", "VAR-2")
    if _at_either_end(now, bridge, foe(side)):
        return refuse("The enemy is at the other end", "VAR-2")
    if not any(terms.MOVED not in piece.marks and has_route(now, piece) for piece in crew):
        return refuse("The engineer must be in General Supply, and not have moved this turn", "VAR-2")
    return None


def _work(now: Situation, side: str) -> Iterator[Offer]:
    beside = {link(space, near) for space in now.held(side) for near in now.grid.neighbours(space)}
    for bridge in sorted(beside):
        if not _is_printed(now, bridge) or now.number(_worked_on(bridge)):
            continue
        title, troops = _title(now, bridge), _at_either_end(now, bridge, side)
        if bridge in now.blown_bridges:
            refusal = _cannot_repair(now, bridge, side)
            yield Offer(f"Repair the bridge {title}", RepairBridge(bridge), refusal=refusal, group="Bridges")
        elif _DEMOLITION.is_on(now):
            sure = engineers(now, troops)
            chance = "Certain" if sure else f"On a roll of 1 to {_BLOWS_UP_TO}"
            yield Offer(
                f"Blow the bridge {title}",
                BlowBridge(bridge),
                detail=f"{chance}, by {now.name((sure or troops)[0])} (VAR-2)",
                group="Bridges",
                die=0 if sure else _DIE,
            )


class BlownBridges(Special):
    variants = (_DEMOLITION,)

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        for n, listed in enumerate(now.setup.start.blown_bridges):
            if listed.across is None:
                yield Problem("error", 'a blown bridge needs "across"', ("start", "blown-bridges", n), listed.hex)
            elif not _is_printed(now, bridge := link(listed.hex, listed.across)):
                message = f"no road or railway crosses a river {_title(now, bridge)}"
                yield Problem("error", message, ("start", "blown-bridges", n), listed.hex)

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        listed = tuple(BlownBridge(hex=a, across=b) for a, b in sorted(now.blown_bridges))
        return replace(setup, start=replace(setup.start, blown_bridges=listed))

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        applies = now.phase.kind == "engineering" and (_DEMOLITION.is_on(now) or now.blown_bridges)
        return _work(now, side) if applies else ()

    def on(self, play: Play, event: Announcement) -> None:
        if isinstance(event, Added) and event.start and (listed := play.now.setup.start.blown_bridges):
            bridges = {link(each.hex, each.across) for each in listed if each.across is not None}
            note_blown(play, {bridge for bridge in bridges if _is_printed(play.now, bridge)})
