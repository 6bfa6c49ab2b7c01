"""The editor's menus and keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from efsdesk.gui.commands import Command
from efsdesk.gui.edit.palette import TOOLS
from efsdesk.gui.edit.tools.selecting import Selector

if TYPE_CHECKING:
    from efsdesk.gui.edit.page import EditPage

GESTURES = [
    ("Shift and a stroke", "Erase the terrain, hexside or route that is chosen"),
    ("Go back along a stroke", "Take back the end of a river or a road; Esc takes back all of it"),
    ("Drag a counter to the tray", "Take it off the map"),
    ("Click a selected stack", "Select the next unit in it; a double click selects them all"),
    ("Shift or Ctrl and a click", "Add a counter to the selection; Shift and a drag adds all in a box"),
    ("Type in a table", "Change that column of every selected row"),
]


def edit_commands(page: "EditPage") -> list[Command]:
    saving, stack = page.saving, page.session.stack
    return [
        Command("File", "Save", saving.save, ("Ctrl+S",), "An unfinished draft saves too", 1),
        Command("File", "Save as…", saving.save_as, ("Ctrl+Shift+S",), section=1),
        Command("File", "Share as one file…", saving.share, help="A copy with the map inside", section=1),
        Command("File", "Export…", partial(_print, page, False), ("Ctrl+E",), "PNG, SVG or PDF at any size", 2),
        Command("File", "Print…", partial(_print, page, True), ("Ctrl+P",), section=2),
        Command("Edit", "Undo", page.session.undo, ("Ctrl+Z",), enabled=stack.canUndo),
        Command("Edit", "Redo", page.session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=stack.canRedo),
        *_selection_commands(page),
        Command("Edit", "Find a hex, town or unit", page.search.begin, ("Ctrl+F", "/"), section=3),
        *(
            Command("Design", tab, partial(page.show_tab, tab), (f"F{key}",), checked=partial(_on_tab, page, tab))
            for key, tab in enumerate(page.tabs, 5)
        ),
        Command("Design", "Problems", page.show_problems, ("F8",), "What efsdesk check would print", 1),
        Command("Design", "Play-test", page.play_test, ("F9",), "The draft stays as it is", 1),
        *_map_commands(page),
    ]


def _selection_commands(page: "EditPage") -> list[Command]:
    selector, tool, session = page.map_palette.selector, page.unit_tool, page.session

    def region() -> bool:
        return page.canvas.tool is selector and bool(selector.spaces)

    def units() -> bool:
        return page.canvas.tool is tool and bool(session.selection)

    def delete() -> None:
        (selector.erase if region() else tool.delete)()

    def deletable() -> bool:
        return region() or units()

    def with_selector(run: Callable[[], None]) -> None:
        _use(page, "Select")
        run()

    def select_all() -> None:
        if page.canvas.tool is tool:
            session.select(range(len(session.settled.units)))
        else:
            with_selector(lambda: selector.select(frozenset(session.settled.grid.spaces)))

    def type_unit() -> None:
        page.show_tab("Units")
        page.tray.order.setFocus()

    paste = partial(with_selector, selector.paste)
    return [
        Command("Edit", "Cut", selector.cut, ("Ctrl+X",), "The selected region, with its units", 1, region),
        Command("Edit", "Copy", selector.copy, ("Ctrl+C",), section=1, enabled=region),
        Command("Edit", "Paste", paste, ("Ctrl+V",), section=1, enabled=lambda: Selector.copied is not None),
        Command("Edit", "Delete", delete, ("Del",), section=1, enabled=deletable),
        Command("Edit", "Select all", select_all, ("Ctrl+A",), section=1),
        Command("Edit", "Place a unit by typing", type_unit, ("P",), "Its name, then a hex or a town", 2),
        Command("Edit", "Duplicate units", tool.duplicate, ("Ctrl+D",), section=2, enabled=units),
        Command("Edit", "Turn the arrow", tool.turn, ("R",), "Of a bridge or the like", 2, units),
        Command("Edit", "Take off the map", tool.take_off, ("Backspace",), section=2, enabled=units),
        Command("Design", "Crop to the selection", selector.crop, section=3, enabled=region),
    ]


def _map_commands(page: "EditPage") -> list[Command]:
    palette = page.map_palette
    return [
        *(
            Command("Design/Map tools", name, partial(_use, page, name), (key,), section=2)
            for name, key in TOOLS.items()
        ),
        Command("Design/Map tools", "Larger brush", partial(palette.step_brush, 1), ("]",), section=2),
        Command("Design/Map tools", "Smaller brush", partial(palette.step_brush, -1), ("[",), section=2),
        Command("Design", "Resize the map…", page.resize_map, help="Add or remove hexes on any side", section=3),
        Command("Design", "Hex grid and numbering…", page.change_grid, section=3),
    ]


def _on_tab(page: "EditPage", tab: str) -> bool:
    return page.tab == tab


def _use(page: "EditPage", tool: str) -> None:
    if page.tab != "Map":
        page.show_tab("Map")
    page.map_palette.use(tool)


def _print(page: "EditPage", printing: bool) -> None:
    # Qt's print support is slow to load, and most designs never need it.
    from efsdesk.gui.printing import open_dialog

    design = page.session.settled
    page.problems.judge_now()
    if page.problems.errors and design.units:
        page.show_problems()
        page.session.said.emit("Only the map can be printed until the errors are fixed")
        design = design.with_units(())
    open_dialog(page, design.scenario(), printing=printing, view=page.canvas.visible())
