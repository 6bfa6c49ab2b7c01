"""The map of a position: markers, attacks and interdiction."""

from collections.abc import Iterable

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Face, Line, Marker, Overlay, Picture, Symbol, Zone
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.air.battle import missions_layer
from efsdesk.rules.efs.combat import switches
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.situation import Fortifies, Situation, terrain_of
from efsdesk.rules.efs.special.base import specials
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.victory import showing

_PALETTES = {AXIS: "german", SOVIET: "soviet"}
# With a unit's symbol, or none, these would be taken for units.
_INITIALS = {"No move": "DNM", "No Retreat": "NR", "Add. Retreat": "AR", "Overrun": "Ov"}
MARKER_FACES = tuple(
    Face("marker", symbol, caption=caption, art=Symbol(text=_INITIALS[caption]) if caption in _INITIALS else None)
    for symbol, caption in (
        ("truck", "Emergency"),
        ("truck", "OOS"),
        ("armor", "Overrun"),
        ("unknown", "No move"),
        ("hq", "Activated"),
        ("infantry", "No Retreat"),
        ("infantry", "Add. Retreat"),
        ("interdiction", "Level 1"),
        ("interdiction", "Level 2"),
        ("railhead", "Railhead"),
        ("objective", "VP"),
    )
)


def with_own_marks(now: Situation, picture: Picture) -> Picture:
    attacks = switches.overlay(now)
    struck = [
        Zone(hexes, "interdicted", f"Interdiction level {level} (AIR-15)")
        for level in (1, 2)
        if (hexes := frozenset(space for space in now.layer(terms.INTERDICTION) if now.interdiction(space) == level))
    ]
    blown = (Line(border, "demolished-bridge", "×") for border in sorted(now.blown_bridges))
    return replace(
        picture,
        crossings=tuple(border for side in SIDES for border in now.crossings(side)),
        overlay=Overlay((*struck, *attacks.zones), (*blown, *attacks.lines)),
    )


def stack_rank(profile: Profile) -> tuple[int, ...]:
    """The largest combat unit lies on top."""
    return not profile.combat, -(profile.stack or 0)


@cached
def markers(now: Situation) -> list[Marker]:
    return list(_markers(now))


def _markers(now: Situation) -> Iterable[Marker]:
    for side in SIDES:
        for space in now.listed_sources(side):
            yield Marker(space, "supply-source", _PALETTES[side], f"{side.capitalize()} supply source (SUP-1)")
        for space, count in now.layer(missions_layer(side)).items():
            meaning = f"{counted(int(count), side.capitalize() + ' air unit')}, face down (AIR-5)"
            yield Marker(space, "interdiction", _PALETTES[side], meaning, str(count))
    yield from showing.markers(now, lambda side: _PALETTES.get(side or "", "marker"))
    yield from _railheads(now.scenario, converted=now.layer(terms.CONVERTED))
    for space in sorted(now.layer(terms.BREACHED)):
        yield Marker(space, "breached", "marker", "Its fortified line is destroyed (FORT-4)", "X")
    for special in specials(now):
        if isinstance(special, Fortifies):
            yield from special.markers(now)


@cached
def _railheads(scenario: Scenario, *, converted: Layer) -> list[Marker]:
    terrain, grid = terrain_of(scenario), scenario.board.grid

    def ends_line(space: Space) -> bool:
        return any(n not in converted and Quality.RAILWAY in terrain.along(space, n) for n in grid.neighbours(space))

    heads = filter(ends_line, sorted(converted))
    return [Marker(space, "railhead", _PALETTES[AXIS], "Axis railhead (SUP-3)") for space in heads]
