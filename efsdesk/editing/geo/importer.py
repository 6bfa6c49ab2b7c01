"""The steps of an import, in order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from efsdesk.board import Board, Border, HexGrid, Name, Space
from efsdesk.board.kinds import NATIONAL_BORDER
from efsdesk.editing.geo.corners import Banks
from efsdesk.editing.geo.cover import Survey, height_of, natural_terrain
from efsdesk.editing.geo.frame import Frame
from efsdesk.editing.geo.frontiers import frontiers
from efsdesk.editing.geo.layers import LAYERS, chosen_layers, credits_for
from efsdesk.editing.geo.options import Box, GeoOptions
from efsdesk.editing.geo.osm import belongs
from efsdesk.editing.geo.places import choose_places, settled_terrain
from efsdesk.editing.geo.reading import Feature, read_features
from efsdesk.editing.geo.river_names import river_names
from efsdesk.editing.geo.rivers import Rivers
from efsdesk.editing.geo.routes import RAILS, ROADS, RouteTracer, causeways
from efsdesk.editing.geo.water import Water, is_reservoir
from efsdesk.formats.errors import FileError
from efsdesk.formats.progress import Progress
from efsdesk.formats.reading import read_text

_CREDITS_FILE = "credits.txt"


def grid_for(box: Box, km_per_hex: float) -> HexGrid:
    """The hexes that an import would make, without reading any file."""
    GeoOptions(box=box, km_per_hex=km_per_hex).check()
    return Frame(box, km_per_hex).map_grid


def import_geography(
    options: GeoOptions, progress: Callable[[float, str], None] = lambda *_: None, warnings: list[str] | None = None
) -> Board:
    """Make a map. Raises `GeoError` for a bad option, and `FileError` for a bad file.

    `progress` is as a `Progress`, and is also told the present step. `warnings` is given a line for each file that has
    features in the box which could not be used.
    """

    def step(text: str, start: float, end: float) -> Progress:
        progress(start, text)
        return lambda share: progress(start + share * (end - start), text)

    options.check()
    frame = Frame(options.box, options.km_per_hex)
    reading = step("Reading the layers", 0, 0.2)
    layers, credits = _read_layers(options, frame, reading, [] if warnings is None else warnings)
    survey = Survey(frame, step("Laying out the hexes", 0.2, 0.25))
    step("Finding woods, marshes and hills", 0.25, 0.3)
    terrain = natural_terrain(survey, layers, options.woods_cover)
    step("Drawing the coasts", 0.3, 0.35)
    water = Water(survey, layers)
    step("Choosing the towns", 0.35, 0.4)
    places = choose_places(layers["places"], water, options.town_spacing)
    towns = {space: place.point for space, place in places.items()}
    banks = Banks(frame, towns)
    rivers = Rivers(layers["rivers"], banks, options.major_rivers, step("Tracing the rivers", 0.4, 0.55))
    tracer = RouteTracer(banks, rivers, water, towns)
    routes = tracer.trace(layers["roads"], ROADS, step("Tracing the roads", 0.55, 0.7))
    routes |= tracer.trace(layers["railways"], RAILS, step("Tracing the railways", 0.7, 0.85))
    water.hexes -= causeways(routes, water)
    rivers.run_into(water)
    straits = water.hexsides(towns, step("Finding straits and narrow lakes", 0.85, 0.95))

    finish = step("Placing the names", 0.95, 1)
    settled = settled_terrain(places, survey.share(layers["urban"]), water)
    bare = water.hexes | settled["city"] | settled["major-city"]
    terrain = {kind: spaces - bare for kind, spaces in terrain.items()} | {"sea": water.hexes} | settled
    travelled = {pair for links in routes.values() for pair in links}
    # Only a river can be bridged, so a strait with a route over it is one. A river through a lake stays one.
    straits |= dict.fromkeys(travelled.intersection(straits), "major-river")
    borders: defaultdict[str, set[Border]] = defaultdict(set)
    for side, kind in (straits | rivers.hexsides).items():
        borders[kind].add(side)
    if layers["countries"] or layers["borders"]:
        borders[NATIONAL_BORDER] = frontiers(layers, banks, water) - borders["sea"]
    names = [
        Name(place.name, own)
        for space, place in sorted(places.items())
        if place.name and (own := frame.on_map(space)) is not None
    ]
    names += river_names(
        frame.map_grid,
        {own: rivers.names[side] for side in rivers.hexsides for own in _pairs_on_map(frame, [side])},
        _on_map(frame, places),
        _on_map(frame, (space for pair in travelled for space in pair)),
    )
    finish(1)
    return Board(
        frame.map_grid,
        terrain={kind: found for kind, spaces in terrain.items() if (found := _on_map(frame, spaces))},
        borders=_links_on_map(frame, borders),
        routes=_links_on_map(frame, routes),
        names=tuple(names),
        km_per_hex=options.km_per_hex,
        credits=credits,
    )


def _read_layers(
    options: GeoOptions, frame: Frame, tick: Progress, warnings: list[str]
) -> tuple[dict[str, list[Feature]], tuple[str, ...]]:
    files = [(layer, path) for layer, paths in chosen_layers(options).items() for path in paths]
    layers: dict[str, list[Feature]] = {layer: [] for layer in LAYERS}
    credits = []
    for number, (layer, path) in enumerate(files):
        tick(number / len(files))
        features, strays, credit = read_features(path, layer, frame.reach)
        if layer == "elevation" and features and all(height_of(band) is None for band in features):
            raise FileError.about(path, 'no band has its height; give each a "min_m" property, in metres')
        near, lost = (
            [feature for feature in frame.near(found) if belongs(feature, layer, options.km_per_hex)]
            for found in (features, strays)
        )
        if lost:
            shapes = " and ".join(sorted({feature.shape for feature in lost}))
            needs = f"the layer {layer} takes {LAYERS[layer].shape}, not {shapes}"
            warnings.append(f"{path.name}: {len(lost)} left out, since {needs}")
        if near:
            layers[layer] += near
            credits += [*credits_for(near[0].properties), credit]
    if not any(layers.values()):
        message = f"no layer has anything in the box {options.box} to draw; the order is W,S,E,N, with longitude first"
        raise FileError.about(options.folder or files[0][1], message)
    if not options.reservoirs:
        layers["lakes"] = [lake for lake in layers["lakes"] if not is_reservoir(lake)]
    if options.folder and (stated := options.folder / _CREDITS_FILE).exists():
        credits += [" ".join(line.split()) for line in read_text(stated).splitlines()]
    return layers, tuple(dict.fromkeys(filter(None, credits)))


def _on_map(frame: Frame, spaces: Iterable[Space]) -> frozenset[Space]:
    return frozenset(own for space in spaces if (own := frame.on_map(space)) is not None)


def _pairs_on_map(frame: Frame, pairs: Iterable[Border]) -> frozenset[Border]:
    moved = ((frame.on_map(a), frame.on_map(b)) for a, b in pairs)
    return frozenset((a, b) for a, b in moved if a is not None and b is not None)


def _links_on_map(frame: Frame, kinds: Mapping[str, set[Border]]) -> dict[str, frozenset[Border]]:
    return {kind: found for kind, pairs in kinds.items() if (found := _pairs_on_map(frame, pairs))}
