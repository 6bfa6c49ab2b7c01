"""The About box and the list of commands."""

import html
from collections.abc import Iterable, Sequence
from importlib import metadata
from itertools import groupby

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from efsdesk.gui.commands import Command, in_menu_order
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.style import MUTED
from efsdesk.gui.widgets import button, column, row

_ABOUT = """
<h2>efsdesk {version}</h2>
<p>A map editor and a refereed player for hex-and-counter wargames. MIT licence.</p>
<p>It is unofficial, and holds no publisher's map, art or text. Its charts are house values, and its orders of battle
are approximate.</p>
<h3>Credits</h3>
<p>The bundled maps are made from Natural Earth (public domain), GeoNames (CC BY 4.0), NASA's MODIS land cover
and NOAA's ETOPO5 heights.</p>
{credits}
<p>The typeface is Roboto Condensed (Apache 2.0). The window is made with Qt and PySide6 (LGPL 3).</p>
"""


def show_about(parent: QWidget, credits: Iterable[str]) -> QDialog:
    """`credits` are those of the map that is open."""
    try:
        version = metadata.version("efsdesk")
    except metadata.PackageNotFoundError:
        version = ""
    lines = "".join(f"<li>{html.escape(line)}</li>" for line in credits)
    of_the_map = f"<p>This map:</p><ul>{lines}</ul>" if lines else ""
    text = _ABOUT.format(version=version, credits=of_the_map)
    return _show(parent, "About efsdesk", text, 560, 540)


def show_commands(parent: QWidget, commands: Sequence[Command], gestures: Sequence[tuple[str, str]]) -> QDialog:
    rows = [_heading("On the map")] if gestures else []
    rows += [_row(gesture, "", effect) for gesture, effect in gestures]
    for menu, listed in groupby(in_menu_order(commands), lambda command: command.menu.split("/")[0]):
        rows.append(_heading(f"{menu} menu"))
        rows += [_row(c.key_names, ": ".join([*c.menu.split("/")[1:], c.text]), c.help) for c in listed]
    return _show(parent, "Commands and keys", f"<table cellpadding=3>{''.join(rows)}</table>", 720, 640)


def _heading(text: str) -> str:
    return f"<tr><td colspan=2 style='padding-top: 12px'><h3>{html.escape(text)}</h3></td></tr>"


def _row(keys: str, name: str, help: str) -> str:
    shown = f"<span style='color: {MUTED}'> · {html.escape(help)}</span>" if name and help else html.escape(help)
    return f"<tr><td width=230><b>{html.escape(keys)}</b></td><td>{html.escape(name)}{shown}</td></tr>"


def _show(parent: QWidget, title: str, text: str, width: int, height: int) -> QDialog:
    dialog, browser = Dialog(parent, title, (width, height)), QTextBrowser()
    browser.document().setDocumentMargin(14)
    browser.setHtml(text)
    dialog.setLayout(column(browser, row(None, button("Close", dialog.close)), margin=10))
    dialog.show()
    return dialog
