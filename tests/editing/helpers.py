"""Designs for the editing tests."""

from efsdesk.board import Board
from efsdesk.editing.design import Design
from efsdesk.editing.files import open_source
from efsdesk.editing.outline import outline_of
from efsdesk.rules import ruleset

SAMPLE = """\
format = 1
title = "Crossing"
rules = "efs"

[map]
columns = 10
rows = 8
terrain.woods = ["0203", "0303", "0304"]
terrain.town = ["0404"]
hexsides.river = ["0203/0303", "0203/0304"]
hexsides.fortified-line = ["0404/0304"]
routes.rail = [["0103", "0203", "0304", "0404"]]
names = [{ text = "Orsha", hex = "0404" }]

[start]
strongpoints.soviet = ["0404"]

[supply]
axis = ["0103"]

[[victory.places]]
hex = "0404"
points = 3

[[units]]
id = "pontoon"
side = "axis"
type = "bridge"
hex = "0203"
facing = "0304"

[[units]]
id = "rifle"
name = "18th Rifle Division"
side = "soviet"
type = "infantry"
size = "division"
values = "4-5-4"
hex = "0404"
home = "0404"
"""


def opened(tmp_path, text=SAMPLE, name="sample.toml"):
    (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return open_source(tmp_path / name)


def blank(grid):
    return Design.new(ruleset("efs"), Board(grid))


def at(design, *labels):
    spaces = [design.grid.find(label) for label in labels]
    assert None not in spaces
    return spaces if len(spaces) > 1 else spaces[0]


def field(design, key):
    outline = outline_of(design.rules)
    return outline.unit[key[6:]] if key.startswith("units.") else next(f for f in outline.fields if f.key == key)


def layout(design, spaces=None):
    """Everything that has a place, as points measured from Orsha. Equal layouts look the same."""
    board, grid = design.board, design.grid
    orsha = next(name.space for name in board.names if spaces is None or name.space in spaces)
    x, y = grid.centre(orsha)

    def points(what, *held):
        if spaces is not None and any(space not in spaces for space in held):
            return []
        return [(what, *((round(grid.centre(s)[0] - x), round(grid.centre(s)[1] - y)) for s in held))]

    found = [p for kind, held in board.terrain.items() for space in held for p in points(kind, space)]
    for kind, pairs in (*board.borders.items(), *board.routes.items()):
        ends = (pair if kind == "fortified-line" else sorted(pair, key=grid.centre) for pair in pairs)
        found += [p for pair in ends for p in points(kind, *pair)]
    for unit in design.units:
        found += points(unit.type, *(s for s in (unit.hex, unit.facing, unit.home) if s is not None))
    found += [p for space in design.setup.start.strongpoints["soviet"] for p in points("strongpoint", space)]
    return sorted(found)


MAP = SAMPLE.partition("[start]")[0]


LINKED = 'title = "Linked"\n[map]\nfile = "own.map.toml"\n[start]' + SAMPLE.partition("[start]")[2]
