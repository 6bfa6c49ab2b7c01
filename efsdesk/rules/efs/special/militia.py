"""Militia (MIL-1 to MIL-6)."""

from collections.abc import Iterable

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Symbol, Zone
from efsdesk.engine.prompts import Offer
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Word
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Added, Announcement, Entered, Revealed
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special import cups
from efsdesk.rules.efs.special.base import Deed, Special, report
from efsdesk.rules.efs.special.mechanisms import KeepsNear
from efsdesk.rules.efs.supply import unsupplied_hex
from efsdesk.rules.efs.terms import COUNTER, SOVIET
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.movement.mover import Bounds
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Quality

_RULEBOOK = """
# Militia
MIL-1 (sourced) A militia unit cannot move to a hex more than five hexes from the city where it was placed.
MIL-2 (sourced, reading) A forced retreat beyond five hexes frees it from MIL-1 for good. Reading: it is forced only if
    no path as safe ends within five.
    Note: A retreat that is not forced must end within five hexes, whoever picks the path.
MIL-3 (sourced, reading) Moving does not reveal it; only being attacked does. Reading: an overrun is an attack, and its
    MA is public.
MIL-4 (sourced) One revealed as 0-0-0 leaves play.
MIL-5 (sourced, reading) Lost militia can be rebuilt and never returns to the cup. Reading: it goes to the Cadre Box
    whatever destroyed it, and the city where it is rebuilt is its new home.
MIL-6 (sourced, reading) In the Replacement Phase the Soviet player may remove an infantry or cavalry militia unit from
    a hex in General Supply, for one type I replacement point. Reading: the hex is traced at that moment, so Emergency
    Supply is not enough.
"""
_ART = Symbol(line="M -13,9 -13,-9 0,5 13,-9 13,9", width=3)

_HOME, _FREED = "home", COUNTER + "freed"
_LEASH = 5


def _home(piece: Piece) -> Space | None:
    """None once it is free to go anywhere."""
    return None if _FREED in piece.marks else piece.notes.get(_HOME)


@cached
def _around(scenario: Scenario, home: Space) -> Bounds:
    why = refuse(f"Militia stays within {_LEASH} hexes of {scenario.board.title(home)}", "MIL-1")
    return Bounds(frozenset(scenario.board.grid.within(home, _LEASH)), why)


def _too_far(now: Situation, piece: Piece, space: Space) -> Refusal | None:
    home = _home(piece)
    if home is None or now.grid.distance(home, space) <= _LEASH:
        return None
    return _around(now.scenario, home).why


def _nearest_city(now: Situation, space: Space) -> Space:
    """Its own hex, if no city is near."""
    cities = [near for near in now.grid.within(space, _LEASH) if Quality.CITY in now.terrain.at(near)]
    return min(cities, key=lambda city: now.grid.distance(space, city), default=space)


def _settle(play: Play, piece: Piece, home: Space | None) -> None:
    if piece.space is not None and _HOME not in piece.notes:
        play.put(piece.noted({_HOME: _nearest_city(play.now, piece.space) if home is None else home}))


def _note_limit(play: Play, piece: Piece) -> None:
    now, home = play.now, _home(piece)
    if home is not None and piece.space is not None and now.grid.distance(home, piece.space) == _LEASH:
        report(play, piece, f"is {_LEASH} hexes from {now.board.title(home)}, as far as it may go", "MIL-1")


class BreakUpMilitia(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        report(play, piece, "is broken up for 1 type I point", "MIL-6")
        to_box(play, piece.id, terms.OUT)
        play.add(f"{SOVIET}.type-i", 1)


class Militia(KeepsNear, Special):
    rulebook = _RULEBOOK
    traits = ("militia",)
    words = {"militia": Word(side=SOVIET, keys=("home",)), "freed": Word(needs=("militia",))}
    summary = (
        "Stays within five hexes of its city, unless a retreat forces it farther (MIL-1, MIL-2).",
        "Untried until attacked; a 0-0-0 leaves play. Can be broken up for a type I point (MIL-3, MIL-4, MIL-6).",
    )
    templates = (template("Untried militia brigade", "soviet", "infantry", "brigade", "?-?-4", traits=("militia",)),)
    marks = {_FREED: "Freed from its city"}
    states = {"freed": _FREED}
    works_in = "replacements"

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        if unit.type == "infantry":
            profile = replace(profile, symbol="militia", art=_ART)
        return replace(
            profile,
            palette="militia",
            from_cup=True,
            irregular=True,
            label=f"Militia {profile.label.lower()}",
            graves=(*profile.graves, (terms.CADRE, "MIL-5")),
        )

    def faults(self, now: Situation, piece: Piece) -> Iterable[Fault]:
        if piece.space is not None and _too_far(now, piece, piece.space):
            yield "warning", "home", f"starts more than {_LEASH} hexes from its home (MIL-1)"
        if now.unit(piece).home is not None and _FREED in piece.marks:
            yield "warning", "home", 'has "home", which does nothing once it is freed (MIL-2)'

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        def recorded(unit: EfsUnit) -> EfsUnit:
            return unit if unit.hex is None else replace(unit, home=_home(now.pieces[unit.id]))

        return replace(setup, units=tuple(map(recorded, setup.units)))

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is None:
            return
        refusal: Refusal | None
        if now.unit(piece).type not in ("infantry", "cavalry"):
            refusal = refuse("Only infantry and cavalry militia", "MIL-6")
        elif not now.acting(SOVIET, "replacements"):
            refusal = refuse("Only in the Replacements phase", "MIL-6")
        else:
            refusal = unsupplied_hex(now, SOVIET, piece.space, "MIL-6")
        label = f"Break up {now.name(piece)} for 1 type I point"
        yield Offer(label, BreakUpMilitia(piece.id), refusal=refusal, group="Militia")

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        if space is None:
            return None
        if deed == "rebuild" and Quality.CITY not in now.terrain.at(space):
            return refuse("Militia is rebuilt in a city, which becomes its home", "MIL-5")
        if deed == "refuge" and (too_far := _too_far(now, piece, space)):
            return refuse(f"{too_far.text}, unless a retreat forces it farther", *too_far.rules, "MIL-2")
        return None

    def bounds(self, now: Situation, piece: Piece) -> Bounds | None:
        home = _home(piece)
        return None if home is None else _around(now.scenario, home)

    def on(self, play: Play, event: Announcement) -> None:
        match event:
            case Added(units):
                for unit in filter(self.claims, units):
                    _settle(play, play.piece(unit.id), unit.home)
            case Entered(id, path, how) if self.owns(play.now, id):
                piece = play.piece(id)
                _settle(play, piece, path[-1] if how == "rebuilt" else play.now.unit(piece).home)
                if how == "retreat" and _too_far(play.now, piece, path[-1]):
                    play.mark([id], _FREED)
                    report(play, piece, "has been driven from its city, and is free to go anywhere", "MIL-2")
                elif how == "move":
                    _note_limit(play, piece)
            case Revealed(id, blank=True) if cups.cup_of(play.now.state.units[id]) == "militia":
                report(play, play.piece(id), "melts away, and leaves play", "MIL-4")
                to_box(play, id, terms.OUT)

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        if _FREED in piece.marks:
            return "A retreat has freed it from its city (MIL-2)", *self.summary
        home = _home(piece)
        return self.summary if home is None else (f"Its home is {now.board.title(home)}", *self.summary)

    def zones(self, now: Situation, piece: Piece) -> Iterable[Zone]:
        if (home := _home(piece)) is not None:
            meaning = f"Within {_LEASH} hexes of {now.board.title(home)} (MIL-1)"
            yield Zone(_around(now.scenario, home).hexes, "limit", meaning)

    def directions(self, now: Situation, piece: Piece) -> Iterable[str]:
        if _FREED in piece.marks:
            yield "Freed"
        home = now.unit(piece).home
        if home is not None and home != piece.space:
            yield f"Home: {now.board.title(home)}"
