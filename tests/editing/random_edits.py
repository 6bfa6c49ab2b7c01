"""Seeded edits of every kind, to any design."""

from efsdesk.board import Name
from efsdesk.editing import areas, drawing, layers, roster
from efsdesk.editing.design import EditError
from efsdesk.editing.outline import outline_of
from efsdesk.editing.reshaping import Frame, reframed

AREA_SCENARIO = "north-sea"


def random_edit(design, chance):
    """It always changes something."""
    edits = [*_SETUP_EDITS, *(_AREA_EDITS if design.rules.vocabulary.areas else _HEX_EDITS)]
    while True:
        try:
            if (edited := chance.choice(edits)(design, chance, chance.choice(design.board.spaces))) != design:
                return edited
        except EditError:
            continue


def _paint(design, chance, space):
    words = design.rules.vocabulary
    kind, spaces = chance.choice([drawing.CLEAR, *words.terrain]), design.grid.within(space, chance.randrange(3))
    return design.with_board(drawing.paint_terrain(design.board, words, kind, spaces))


def _draw_line(design, chance, space):
    words = design.rules.vocabulary
    draw, kinds = chance.choice([(drawing.draw_borders, words.borders), (drawing.draw_route, words.routes)])
    pairs = [(space, near) for near in design.grid.neighbours(space)[:2]]
    return design.with_board(draw(design.board, words, chance.choice(list(kinds)), pairs))


def _erase(design, chance, space):
    return design.with_board(drawing.erase_all(design.board, design.grid.within(space, 2)))


def _name(design, chance, space):
    return design.with_board(drawing.put_name(design.board, None, Name("Орша\n", space, offset=(1.5, -2))))


def _resize(design, chance, space):
    return reframed(design, Frame(-1, 0, design.grid.columns + 1, design.grid.rows))


def _add_unit(design, chance, space):
    design = roster.add(design, chance.choice(design.rules.vocabulary.templates))
    return roster.place(design, [len(design.units) - 1], space)


def _move_unit(design, chance, space):
    return roster.place(design, _a_row(design.units, chance), chance.choice([space, space, None]))


def _remove_unit(design, chance, space):
    return roster.remove_rows(design, outline_of(design.rules).units, _a_row(design.units, chance))


def _set_field(design, chance, space):
    field = chance.choice([field for field in outline_of(design.rules).fields if field.key not in ("units", "powers")])
    if field.kind == "hexes":
        return layers.mark(design, field, [space], True)
    if field.kind == "records":
        return roster.add_row(design, field, field.blank_row(space))
    if chance.random() < 0.3:
        return design.with_setup(field.put(design.setup, field.default))
    text = chance.choice([*field.options] or ["3", "1941-07-10", "yes", "Ещё 東"])
    return design.with_setup(field.put(design.setup, field.parse(text, design.board)))


def _draw_area(design, chance, space):
    x, y = chance.randrange(500), chance.randrange(500)
    return areas.add(design, [(x, y), (x + 90, y), (x, y + 90)], sea=False)


def _move_corner(design, chance, space):
    x, y = corner = areas.shape_of(design).outline(space)[0]
    return areas.move_corner(design, corner, (x + 1, y + 1))


def _link(design, chance, space):
    return areas.set_borders(design, [(0, space)] if space else [], chance.random() < 0.5)


def _a_row(records, chance):
    return [chance.randrange(len(records))] if records else []


_SETUP_EDITS = [_remove_unit, _set_field, _set_field]
_HEX_EDITS = [_paint, _paint, _draw_line, _erase, _name, _resize, _add_unit, _move_unit]
_AREA_EDITS = [_draw_area, _move_corner, _link]
