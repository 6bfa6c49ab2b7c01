"""A line of a form, whatever it is about: a unit, a page of the set-up, a kind of terrain, a colour of the theme."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Value = str | tuple[str, ...]
"""A text, an option's name, or the names of several. A flag is `YES` or nothing."""
LineKind = Literal["text", "prose", "flag", "choice", "menu", "ticks", "colour", "picture"]
YES, VARIOUS = "Yes", "Various"


class Line(NamedTuple):
    """`usual` is what counts while it is empty, and `options` has a word for each choice."""

    key: str
    title: str
    value: Value = ""
    usual: str = ""
    kind: LineKind = "text"
    options: Mapping[str, str] = {}
    help: str = ""
