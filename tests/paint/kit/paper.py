"""Scenarios written as text, and what their PDFs say."""

import re

from msgspec.structs import replace

from efsdesk.formats import read_scenario
from efsdesk.paint.output.export import checked, write
from efsdesk.paint.output.options import PRESETS
from efsdesk.paint.subject import Subject
from tests.paint.pages.helpers import pdf_text

RAID = """
format = 2
title = "Raid"
rules = "efs"
turns = 4
date = 1941-07-01
briefing = "Take the mill."

[map]
columns = 8
rows = 6
terrain.desert = ["0401"]

[terrain.desert]
like = "clear"
cost = 7
colour = "#e3d3a1"

[zones]
west-bank = ["0101", "0102", "0103", "0201"]
hideout = ["0806"]

[options]
blown-bridges = true

[supply]
axis = ["0101"]
soviet = ["0801"]

[start]
weather = "mud"
phase = "axis-movement"

[[weather]]
turn = 3
climate = "frost"

[[schedule]]
side = "axis"
turn = 2
asp = 3

[[limits]]
side = "soviet"
keep-out = ["west-bank"]
until = 2

[victory]
threshold = 5
places = [{ hex = "0603", points = 5 }]

[[events]]
title = "Thanks"
when = { turn = 2 }
then = [{ points = 3, side = "axis" }]

[[events]]
title = "Ambush"
secret = true
when = { side = "axis", enters = "hideout" }
then = [{ arrive = "partisans", at = "0805" }]

[[units]]
id = "free"
name = "Free Regiment"
side = "axis"
type = "infantry"
values = "3-3-5"
sets-up = ["west-bank"]

[[units]]
id = "late"
name = "Late Regiment"
corps = "Ninth Corps"
side = "axis"
type = "infantry"
values = "3-3-5"
arrives = 2
enters = ["0104"]
withdraws = 4

[[units]]
id = "militia"
name = "Mill Militia"
side = "soviet"
type = "infantry"
traits = ["militia"]
values = "?-?-4"
back = "97-98-4"
hex = "0603"

[[units]]
id = "partisans"
name = "Partisans"
designation = "Part"
side = "soviet"
type = "infantry"
values = "1-1-4"
"""


def written(text, folder):
    (folder / "scenario.toml").write_text(text, encoding="utf-8")
    return read_scenario(folder / "scenario.toml")


def laid_out(source, preset, **changes):
    return checked(Subject(source), replace(PRESETS[preset][1], **changes), "pdf")


def printed(source, preset, folder, **changes):
    return write(laid_out(source, preset, **changes), folder / f"{preset}.pdf", 72)[0]


def words_in(path):
    """All its text on one line."""
    return re.sub(r"\s+", " ", pdf_text(path))
