from pathlib import Path

import pytest

from efsdesk.formats import toml_text
from efsdesk.formats.errors import FileError
from efsdesk.formats.toml_layout import Lines, comments

TEXT = """\
title = "No. #1#2" # first # still first
"a#b".value = '#'
start = { turn = 1, # "second"
  Victory_Points = 2 }
summary = \'''
# No comment
\''' #third
[map.terrain]
woods = ["0101",
  "0102"]

[map]
routes.rail = [
  ["0101", "0102"],
  ["0103"]
]
[[events]]
when.turn = 1
[[events]]
[ events . when ]

turn = 2
[terrain.desert]
"""


@pytest.mark.parametrize(
    ("place", "line"),
    [
        (("a#b", "value"), 2),
        (("start", "victory-points"), 4),
        (("map", "terrain"), 8),
        (("map", "terrain", "woods", 1), 10),
        (("map", "routes"), 13),
        (("map", "routes", "rail", 1, 0), 15),
        (("events", 0, "when"), 18),
        (("events", 1), 19),
        (("events", 1, "when"), 20),
        (("events", 1, "then", 0), 19),
        (("terrain", "desert", "cost"), 23),
        (("units", 0), None),
        ((), None),
    ],
)
def test_a_place_has_its_own_line_or_that_of_what_is_round_it(place, line):
    assert Lines(TEXT).of(place) == line


def test_a_header_that_is_quoted_in_a_text_is_not_the_table():
    text = 'briefing = """\n[map]\n"""\n[[events]]\nsay = """\n[map]\n"""\n[map]\nrows = 2\n'
    assert Lines(text).of(("map",)) == 8


def test_a_sign_within_quotes_starts_no_comment():
    assert comments(TEXT) == ["# first # still first", '# "second"', "#third"]


@pytest.mark.parametrize("text", ["a = " + "[" * 5000 + "]" * 5000, "a." * 200 + "a = 1"], ids=["lists", "tables"])
def test_endless_nesting_is_refused(text):
    with pytest.raises(FileError, match="nested too deeply"):
        toml_text.parse(text, Path("deep.toml"))
