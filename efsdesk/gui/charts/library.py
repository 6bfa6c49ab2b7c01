"""The sets of charts in the user's library."""

from pathlib import Path

from efsdesk.editing.roster import id_from
from efsdesk.engine.ruleset import Ruleset
from efsdesk.formats import FileError
from efsdesk.formats.chart_files import CHARTS_SUFFIX, ChartSet, read_chart_set
from efsdesk.gui.edit.library import library, newest_first


def chart_folder() -> Path:
    return library() / "charts"


def path_for(title: str) -> Path:
    return chart_folder() / ((id_from(title)[:60] or "charts") + CHARTS_SUFFIX)


def kept_sets(rules: Ruleset) -> dict[Path, ChartSet | FileError]:
    """Those for this ruleset, newest first, and any that cannot be read."""
    found: dict[Path, ChartSet | FileError] = {}
    for path in newest_first(chart_folder(), CHARTS_SUFFIX):
        try:
            if (kept := read_chart_set(path)).rules.name == rules.name:
                found[path] = kept
        except FileError as error:
            found[path] = error
    return found
