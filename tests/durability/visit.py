"""One visit to the program, which ends without warning. It prints what it was offered back."""

import json
import os
from pathlib import Path

from PySide6.QtCore import QDir, QTimer
from PySide6.QtWidgets import QApplication

from efsdesk.engine import overrides
from efsdesk.formats import resolve
from efsdesk.gui.edit.drafts import abandoned_drafts
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.files.autosave import recent_games
from efsdesk.gui.settings import user_folder
from tests.durability.program import run_with


def visit(window):
    games, drafts = recent_games(), abandoned_drafts()
    if games:
        window.resume(games[0])
    else:
        window.open(resolve("dnieper-crossing"))
    page = window.page
    page.session.act(overrides.OwnRolls((1,)))
    # A file dialog's answer is Qt's spelling of the folder, not Python's.
    saved = page.saving.save_to(Path(QDir.homePath()) / "Партия.efsgame")
    QTimer.singleShot(0, lambda: 1 / 0)
    for _ in range(3):
        QApplication.processEvents()
    told = QApplication.activeModalWidget().text()
    done = page.session.game.done
    Editor(window).edit(resolve("dnieper-crossing"))
    window.page.session.stack.resetClean()
    window.page.rescue()
    logged = "ZeroDivisionError" in (user_folder("logs") / "errors.log").read_text(encoding="utf-8")
    seen = {"games": len(games), "drafts": len(drafts), "done": done, "saved": saved, "logged": logged, "told": told}
    print(json.dumps(seen), flush=True)
    os._exit(0)


if __name__ == "__main__":
    run_with(visit)
