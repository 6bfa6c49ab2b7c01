"""The map of a position: stacks, markers and overlays."""

from collections.abc import Iterable

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Face, Marker, Overlay, Picture, Zone
from efsdesk.engine.position import Layer, where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.air.battle import missions_layer
from efsdesk.rules.efs.combat import switches
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.show.faces import counter
from efsdesk.rules.efs.situation import Situation, terrain_of
from efsdesk.rules.efs.supply import listed_sources, trace
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET, foe
from efsdesk.rules.hexwar.ground import Ranked, control_zones, top_first, trails
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.words import counted

_PALETTES = {AXIS: "german", SOVIET: "soviet"}
MARKER_FACES = tuple(
    Face("marker", symbol, caption=caption)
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


def picture(now: Situation) -> Picture:
    attacks = switches.overlay(now)
    struck = [
        Zone(hexes, "interdicted", f"Interdiction level {level} (AIR-15)")
        for level in (1, 2)
        if (hexes := frozenset(space for space in now.layer(terms.INTERDICTION) if now.interdiction(space) == level))
    ]
    return Picture(
        stacks=_counters(now).by_space(top_first),
        markers=tuple(markers(now)),
        crossings=tuple(border for side in SIDES for border in now.crossings(side)),
        trails=trails(now),
        overlay=Overlay((*struck, *attacks.zones), attacks.lines),
    )


def stack_rank(profile: Profile) -> tuple[int, ...]:
    """The largest combat unit lies on top."""
    return not profile.combat, -(profile.stack or 0)


@per_piece
def _counters(now: Situation, piece: Piece) -> Ranked | None:
    return None if piece.space is None else Ranked(stack_rank(now.profile(piece)), counter(now, piece))


@cached
def markers(now: Situation) -> list[Marker]:
    return list(_markers(now))


def _markers(now: Situation) -> Iterable[Marker]:
    for side in SIDES:
        for space in listed_sources(now, side):
            yield Marker(space, "supply-source", _PALETTES[side], f"{side.capitalize()} supply source (SUP-1)")
        for space, count in now.layer(missions_layer(side)).items():
            meaning = f"{counted(int(count), side.capitalize() + ' air unit')}, face down (AIR-5)"
            yield Marker(space, "interdiction", _PALETTES[side], meaning, str(count))
    for place in now.setup.victory.places:
        palette = _PALETTES.get(now.owner(place.hex) or "", "marker")
        yield Marker(place.hex, "objective", palette, f"Worth {place.points} VP (VIC-5)", str(place.points))
    yield from _railheads(now.scenario, converted=now.layer(terms.CONVERTED))
    for space in sorted(now.layer(terms.BREACHED)):
        yield Marker(space, "breached", "marker", "Its fortified line is destroyed (FORT-4)", "X")
    for special in now.specials:
        yield from special.markers(now)


@cached
def _railheads(scenario: Scenario, *, converted: Layer) -> list[Marker]:
    terrain, grid = terrain_of(scenario), scenario.board.grid

    def ends_line(space: Space) -> bool:
        return any(n not in converted and Quality.RAILWAY in terrain.along(space, n) for n in grid.neighbours(space))

    heads = filter(ends_line, sorted(converted))
    return [Marker(space, "railhead", _PALETTES[AXIS], "Axis railhead (SUP-3)") for space in heads]


def overlay(now: Situation, name: str, side: str) -> Overlay:
    zones = []
    if name == "zoc":
        zones = [Zone(frozenset(now.zoc(foe(side))), "zoc", f"{foe(side).capitalize()} zones of control")]
    elif name == "supply":
        zones = [Zone(frozenset(trace(now, side).hexes), "supplied", f"In {side.capitalize()} General Supply")]
    elif name == "command":
        zones = [zone for hq in now.headquarters for zone in range_of(now, hq)]
    elif name == "range":
        zones = [zone for piece in now.placed(side) if now.profile(piece).artillery for zone in range_of(now, piece)]
    elif name == "rail":
        zones = [Zone(frozenset(now.layer(terms.CONVERTED)), "converted", "Converted to the Axis gauge")]
    elif name == "control":
        land = [space for space in now.grid.spaces if not now.at_sea(space)]
        zones = control_zones(land, now.owner, SIDES)
    merged: dict[tuple[str, str], frozenset[int]] = {}
    for zone in zones:
        merged[zone.style, zone.meaning] = merged.get((zone.style, zone.meaning), frozenset()) | zone.spaces
    return Overlay(tuple(Zone(spaces, style, meaning) for (style, meaning), spaces in merged.items() if spaces))


def range_of(now: Situation, piece: Piece) -> list[Zone]:
    profile = now.profile(piece)
    if profile.hq:
        style, meaning = (
            ("non-op", "In range of a non-op HQ") if terms.NON_OP in piece.marks else ("command", "Command Range")
        )
        return [Zone(frozenset(now.grid.within(where(piece), now.charts.command_range)), style, meaning)]
    return (
        [Zone(frozenset(now.grid.within(where(piece), profile.range)), "range", "Artillery range")]
        if profile.artillery
        else []
    )
