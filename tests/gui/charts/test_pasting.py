"""A chart pasted as people keep it in their spreadsheets."""

import pytest

from efsdesk.engine.charts.own import with_table
from efsdesk.formats.importers.sheets import as_text
from efsdesk.gui.charts.pasting import pasted
from efsdesk.rules import ruleset

EFS = ruleset("efs")
HOUSE = EFS.house_charts()
TABLES = {form.key: form.table(HOUSE) for form in EFS.chart_forms(HOUSE)}
KEPT = {
    "with a title and a footnote": lambda t: as_text([["My chart"], [], *t, [], ["* see the errata"]]),
    "with remarks": lambda t: as_text([(*t[0], "Notes"), (*t[1], "checked twice"), *t[2:]]),
    "turned": lambda t: as_text(zip(*t, strict=True)),
    "mirrored": lambda t: as_text(row[::-1] for row in t),
    "labelled on the right": lambda t: as_text((*row[1:], row[0]) for row in t),
    "with commas": lambda t: as_text(t, ","),
    "with an empty corner": lambda t: as_text([("", *t[0][1:]), *t[1:]]),
}


def paste(text, key, old, cursor=(1, 1)):
    return pasted(text, old, cursor, lambda table: with_table(EFS, HOUSE, key, table)[1])


@pytest.mark.parametrize("kept", KEPT)
@pytest.mark.parametrize("key", ["combat", "weather", "combat-modifiers"])
def test_a_table_reads_the_same_however_it_is_kept(key, kept):
    head, *rows = TABLES[key]
    blank = (head, *((row[0], *[""] * len(row[1:])) for row in rows))
    data, faults = with_table(EFS, HOUSE, key, paste(KEPT[kept](TABLES[key]), key, blank))
    assert not faults and data == {**HOUSE, "own": [key]}


def test_a_column_with_decimal_commas_goes_to_the_cursor():
    table = paste("1,5\n2,5\n", "terrain", TABLES["terrain"], (2, 3))
    assert [row[3] for row in table[1:5]] == ["1", "1,5", "2,5", "2 m"]


def test_a_misspelt_column_is_kept_for_mending():
    head, *rows = TABLES["terrain"]
    typed = ((*head[:-1], "Snw"), *rows)
    assert paste(as_text(typed), "terrain", TABLES["terrain"]) == typed
