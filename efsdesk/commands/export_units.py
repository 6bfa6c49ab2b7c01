"""efsdesk export to a spreadsheet: the order of battle."""

from pathlib import Path

from efsdesk.commands.answer import Answer
from efsdesk.editing.design import Design
from efsdesk.editing.files import open_sound_source
from efsdesk.editing.unit_lists.merging import unit_table
from efsdesk.engine.wording import counted
from efsdesk.formats import read_save, resolve
from efsdesk.formats.library import is_save
from efsdesk.formats.sheet_writing import write_sheet


def export_units(file: str, output: Path) -> Answer:
    """A saved game gives its units as they stand, as an onlooker sees them."""
    path = resolve(file)
    if is_save(path):
        game = read_save(path)
        design = Design(game.rules, game.scenario.board, game.rules.as_setup(game.view(None)))
    else:
        design = open_sound_source(path).design
    write_sheet(unit_table(design), output)
    count = len(design.units)
    return Answer({"files": [str(output)], "units": count}, f"Wrote {output}: {counted(count, 'unit')}")
