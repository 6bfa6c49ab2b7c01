"""Killing the editor in mid-work, and looking at the draft that it offers back.

Run as a module, this is the victim: it makes a seeded series of edits in its window, as fast as it can.
"""

import os
import random
import sys
import time
from dataclasses import dataclass
from unittest import mock

from efsdesk.editing.files import open_source
from efsdesk.formats import resolve
from efsdesk.gui.edit.draft_keeper import read_draft
from efsdesk.gui.edit.drafts import abandoned_drafts
from efsdesk.gui.edit.session import with_consequences
from tests.durability.program import run_with, started, unseen_in
from tests.editing.random_edits import AREA_SCENARIO, random_edit

EDITS, UNDO = 60, None


@dataclass
class Kill:
    """`lost` counts the edits that were shown and not offered back. `same` is whether what was offered is exactly the
    design after one of the edits, and `areas` whether its map has areas."""

    lost: int
    areas: bool
    same: bool


def scenario_for(seed):
    return resolve(AREA_SCENARIO if seed % 3 == 2 else "smolensk")


def series(seed):
    """Each step is a design or `UNDO`, with the design that it leaves."""
    chance, done = random.Random(seed), [open_source(scenario_for(seed)).design]
    for _ in range(EDITS):
        if len(done) > 2 and chance.random() < 0.2:
            done.pop()
            yield UNDO, done[-1]
        else:
            edited = random_edit(done[-1], chance)
            done.append(with_consequences(done[-1], edited)[0])
            yield edited, done[-1]


def kill_once(folder, seed):
    """Every third seed edits a map of areas."""
    chance, original = random.Random(seed), open_source(scenario_for(seed)).design
    designs, aim = [original, *(design for _, design in series(seed))], chance.randint(1, EDITS - 10)
    folder.mkdir(parents=True)
    with mock.patch.dict(os.environ, unseen_in(folder)):
        with started(__name__, seed) as victim:
            shown = next(done for done in map(int, victim.stdout) if done == aim)
            time.sleep(chance.uniform(0, 0.03) if seed % 2 else chance.uniform(0, 0.001))
            victim.kill()
            shown = max([shown, *map(int, victim.stdout)])
        (offered,) = [read_draft(draft).design for draft in abandoned_drafts()] or [original]
    # An edit can reach the disk just before it is reported.
    matches = [done for done, design in enumerate(designs[: shown + 2]) if design == offered]
    return Kill(max(0, shown - max(matches, default=0)), original.rules.vocabulary.areas, bool(matches))


def _edit(window):
    from PySide6.QtWidgets import QApplication

    from efsdesk.gui.edit.entry import Editor

    seed = int(sys.argv[1])
    Editor(window).edit(scenario_for(seed))
    session = window.page.session
    for done, (step, expected) in enumerate(list(series(seed)), 1):
        if step is UNDO:
            session.undo()
        else:
            session.apply("Edit", step)
        assert session.settled == expected
        os.write(1, b"%d\n" % done)
        QApplication.processEvents()


if __name__ == "__main__":
    run_with(_edit)
