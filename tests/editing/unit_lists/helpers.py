from dataclasses import replace

from efsdesk.board import Board, HexGrid
from efsdesk.editing.design import Design
from efsdesk.editing.unit_lists.layout import guess_layout
from efsdesk.editing.unit_lists.merging import merge
from efsdesk.formats.importers.sheets import sheet_of_text
from efsdesk.rules import ruleset

BASE = '# My game\nformat = 1\ntitle = "T"\nrules = "efs"\n\n[map]\ncolumns = 14\nrows = 12\n'
CLEAN = """id,name,side,type,size,values,hex
gd,Großdeutschland,axis,infantry,regiment,8-9-5,0101
r18,18th Rifle,soviet,infantry,division,4-5-4,1204
"""
FIGHT = (
    BASE
    + """
[start]
phase = "axis-attack-declaration"

[[units]]
id = "a"
side = "axis"
type = "infantry"
values = "8-9-5"
hex = "0101"

[[units]]
id = "d"
side = "soviet"
type = "infantry"
values = "2-2-4"
hex = "0102"
"""
)
CRT = (("Die", "1:2", "1:1", "3:1"), ("≤0", "-/R", "1*/1r", "-/E"), ("1+", "*R/–", "-", "-/2R"))


def blank(rules="efs"):
    return Design.new(ruleset(rules), Board(HexGrid(14, 12)))


def imported(text, design=None, **choices):
    design, sheet = design or blank(), sheet_of_text(text)
    return merge(sheet, replace(guess_layout(sheet, design), **choices), design)
