"""File > Share as a pack, in the player and in the editor."""

from efsdesk.engine.scenario import Scenario
from efsdesk.formats.kinds import PACK_SUFFIX
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.packs.writing import pack_content
from efsdesk.formats.replacing import Writer
from efsdesk.gui.dialogs import reporting
from efsdesk.gui.files.choosing import ask_for_file
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.shell import Shell
from efsdesk.gui.widgets import waiting


def share_pack(window: Shell, scenario: Scenario) -> str:
    """Returns a sentence that says where it went, or nothing if it did not."""
    path = ask_for_file(window, window.settings, "Share as a pack", scenario.setup.title, "Packs", PACK_SUFFIX)
    if path:
        with reporting(window, "The pack was not made"):
            with waiting():
                content = pack_content(scenario, path)
            if path := write_asking(window, Writer(pictures_of(scenario.board, scenario.setup)), path, content):
                return f"Packed the scenario as {path}"
    return ""
