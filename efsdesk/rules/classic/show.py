"""Counters, markers and trays, and what hovering tells."""

from collections.abc import Iterator

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Badge, Counter, Details, Face, Marker, Overlay, Symbol, Tray, Zone
from efsdesk.engine.own_things import dressed, own_titles
from efsdesk.engine.position import grouped
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted, first_few, in_a_row
from efsdesk.rules.classic import movement, supply
from efsdesk.rules.classic.charts import effects_of
from efsdesk.rules.classic.profile import MARKER, profile_of
from efsdesk.rules.classic.setup import ClassicUnit
from efsdesk.rules.classic.sides import MOVEMENT, Lineup
from efsdesk.rules.classic.situation import UNSUPPLIED, Situation
from efsdesk.rules.hexwar.show.details import supply_route
from efsdesk.rules.hexwar.show.panels import BOXES
from efsdesk.rules.hexwar.terms import FOUGHT, LATER, RETREATED, SPENT
from efsdesk.rules.hexwar.words import SIZE_MARKS, leading_number, spoken

_SYMBOLS = {"tank": "armor", "militia": "infantry"}
_ART = {"bridge": Symbol(line="M -17,-10 -11,-4 11,-4 17,-10 M -17,10 -11,4 11,4 17,10", width=2.6)}
_BADGES = {
    UNSUPPLIED: Badge("U", "Out of supply: its attack and MA are halved (CL-SUP-2)", "bad"),
    RETREATED: Badge("R", "Has just retreated: it adds no defense in this phase (CL-CBT-2)", "warning"),
}


def face(lineup: Lineup, unit: ClassicUnit, losses: int = 0) -> Face:
    profile, side = profile_of(unit), lineup.sides.index(unit.side)
    values = profile.ladder[min(losses, len(profile.ladder) - 1)]
    if unit.type == MARKER:
        return Face(palette="marker", symbol=MARKER, art=Symbol(text=unit.name[:4]), reduced=losses > 0, side=side)
    two_values = (
        values.attack == values.defense and sum(not letter.isdigit() for letter in unit.values.replace(" ", "")) == 1
    )
    return Face(
        palette=f"power-{lineup.colours[side]}",
        symbol=_SYMBOLS.get(unit.type, unit.type),
        size=SIZE_MARKS.get(unit.size or "", ""),
        designation=unit.designation or leading_number(unit.name),
        figures=values.figures(short=two_values),
        corner=str(unit.range) if unit.range > 1 else "",
        motorized=profile.motorized,
        reduced=losses > 0,
        art=_ART.get(unit.type),
        side=side,
    )


def in_its_colours(unit: ClassicUnit) -> ClassicUnit:
    """A unit of no nation has the colours of the nation that is named as its side, if there is one."""
    return unit if unit.own_nation else replace(unit, own_nation=unit.side)


def counter(now: Situation, piece: Piece) -> Counter:
    badges = tuple(_BADGES[mark] for mark in piece.marks if mark in _BADGES)
    unit = in_its_colours(now.unit(piece))
    printed = replace(dressed(face(now.lineup, unit, piece.losses), unit, now.setup, piece.losses), badges=badges)
    moved, defense = SPENT in piece.notes or FOUGHT in piece.marks, now.values(piece).defense
    return Counter(piece.id, piece.side, now.name(piece), printed, piece.space, moved=moved, strength=defense)


@per_piece
def in_named_places(now: Situation, piece: Piece) -> bool:
    return piece.box == now.unit(piece).box and piece.box not in BOXES


@cached
def place_trays(now: Situation) -> list[Tray]:
    """One for each place off the map that the scenario names. Either side's counters may lie there."""
    places, rules = grouped(in_named_places(now).pieces, lambda piece: piece.box), now.scenario.rules
    return [Tray(place, "", tuple(rules.counter(now, p.id) for p in pieces)) for place, pieces in places.items()]


def supply_sources(now: Situation) -> Iterator[Marker]:
    for side, colour in zip(now.sides, now.lineup.colours, strict=True):
        if supply.needed_by(now, side):
            meaning = f"{side_title(now, side)} supply source (CL-SUP-1)"
            yield from (
                Marker(space, "supply-source", f"power-{colour}", meaning) for space in now.listed_sources(side)
            )


def zones(now: Situation, name: str, side: str) -> list[Zone]:
    if name != "supply" or not supply.needed_by(now, side):
        return []
    return [Zone(frozenset(supply.net(now, side).hexes), "supplied", f"{side_title(now, side)} supply")]


def about_piece(now: Situation, id: str) -> Details:
    piece = now.pieces[id]
    unit, values = now.unit(piece), now.values(piece)
    if not now.fights(piece):
        return Details(now.name(piece), "Marker (CL-GEN-3)", tuple(_imported(unit)))
    facts = [
        *own_titles(now.setup, unit),
        f"{side_title(now, piece.side)} {spoken(unit.type)} {unit.size or ''}".strip(),
    ]
    lines = [f"Attack {values.attack}, defense {values.defense}, MA {values.move} (CL-GEN-1)", *_abilities(now, piece)]
    overlay = Overlay()
    if piece.space is not None:
        if now.acting(piece.side, MOVEMENT):
            facts.insert(0, f"{max(0, movement.halves_left(now, piece)) / 2:g} of {values.move} MP left")
        if unit.range > 1:
            overlay = Overlay((Zone(frozenset(now.grid.within(piece.space, unit.range)), "range", "Its range"),))
        if not supply.has_line(now, piece):
            lines.append("No supply line (CL-SUP-1)")
        elif supply.needed_by(now, piece.side):
            told, route = supply_route(now, piece.space, supply.net(now, piece.side).route(piece.space))
            lines.append(f"{told} (CL-SUP-1)")
            overlay = replace(overlay, lines=route)
    return Details(now.name(piece), " · ".join(facts), (*lines, *_imported(unit)), overlay)


def _imported(unit: ClassicUnit) -> Iterator[str]:
    if unit.guessed:
        yield f"Guessed, and not confirmed: {in_a_row(unit.guessed)}"
    if unit.properties:
        yield first_few([": ".join(pair) for pair in unit.properties], 6)


def _abilities(now: Situation, piece: Piece) -> Iterator[str]:
    unit, profile = now.unit(piece), now.profile(piece)
    if len(profile.ladder) > 1:
        yield f"{now.steps_left(piece)} of {counted(len(profile.ladder), 'step')} left (CL-GEN-2)"
    if unit.range > 1:
        yield f"Attacks up to {unit.range} hexes away (CL-ART-1)"
    if profile.bridges:
        yield "Bridges the rivers round its hex, in a phase in which it has not moved (CL-BRG-1)"
    if piece.box == LATER and unit.arrives:
        yield f"Arrives on turn {unit.arrives} (CL-REI-1)"


def terrain_effects(now: Situation, space: Space) -> Iterator[str]:
    for kind in now.terrain.at(space).leading:
        worded = zip(("defense {}", "odds {}", "{} to the roll"), effects_of(kind, now.weather), strict=True)
        if effects := [words.format(effect) for words, effect in worded if effect]:
            yield f"{kind.title}: {', '.join(effects)} (CL-CBT-5)"
