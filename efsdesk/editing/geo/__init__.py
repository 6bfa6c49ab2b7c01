"""A hex map from layers of real geography.

options = GeoOptions(folder=Path("layers"), box=Box(29.1, 53.6, 31.5, 54.9), km_per_hex=8)
board = import_geography(options)
"""

from efsdesk.editing.geo.importer import grid_for, import_geography
from efsdesk.editing.geo.layers import LAYERS, chosen_layers, find_layers, layer_named
from efsdesk.editing.geo.options import Box, GeoError, GeoOptions

__all__ = [
    "LAYERS",
    "Box",
    "GeoError",
    "GeoOptions",
    "chosen_layers",
    "find_layers",
    "grid_for",
    "import_geography",
    "layer_named",
]
