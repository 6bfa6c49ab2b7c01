"""The columns that a ruleset's units can have, and the words that people use for them and in them."""

import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Any

from efsdesk.bundle import resource
from efsdesk.editing.fields import Field, fields_of
from efsdesk.editing.notes import notes_of
from efsdesk.engine.ruleset import Ruleset

PARTS = ("attack", "defense", "strength", "move")
BACK_PARTS = tuple(f"back-{part}" for part in PARTS)
COPIES = "copies"
WORDY = ("side", "type", "size", "nationality")


class Terms:
    """`targets` are what a column can hold, with their titles: the unit's keys, single figures, and copies.

    `figures` is the key of the printed values, and `short` says that strength-MA is enough for them.
    """

    def __init__(self, rules: Ruleset[Any]) -> None:
        self.notes = notes = notes_of(rules)
        self.fields: dict[str, Field] = {field.key: field for field in fields_of(rules.unit_type, notes, "units.")}
        self._spellings = {
            bare(text): name for name, word in rules.vocabulary.unit_types.items() for text in word.spellings
        }
        self.figures = notes.figures or ("values" if "values" in self.fields else "")
        self.place = next(field for field in self.fields.values() if field.path == ("hex",))
        templates = rules.vocabulary.templates
        printed = (self.fields[self.figures].get(unit) for unit in templates if self.figures)
        self.short = any(values.count("-") == 1 for values in printed)
        extra = list(PARTS) if self.figures else []
        if self.figures and "back" in self.fields:
            extra += BACK_PARTS
        if "count" not in self.fields:
            extra.append(COPIES)
        self.targets = {key: field.title for key, field in self.fields.items()} | {k: notes.word(k) for k in extra}
        self.choices = {key: dict(self.fields[key].options) for key in WORDY if key in self.fields}
        self.choices["side"] = self.choices["side"] or dict(rules.vocabulary.sides)
        self.choices["type"] = self.choices["type"] or {unit.type: notes.word(unit.type) for unit in templates}

    def target(self, heading: str) -> str:
        """What a column with this heading holds, or "". A remark in brackets does not count."""
        for text in (heading, heading.partition("(")[0]):
            if found := _named(text, self.targets, "columns") or _titled(text, self.targets):
                return found
        return ""

    def choice(self, key: str, word: str) -> str:
        """The ruleset's name for a side, a type or the like, or ""."""
        known = self.choices[key]
        found = _named(word, known, key) or _titled(word, known)
        if not found and key == "type":
            return self._spellings.get(bare(word), "")
        if not found and key == "side":
            return _named(_named(word, _usual()["nationality"], "nationality"), known, key)
        return found


@cache
def terms_of(rules: Ruleset[Any]) -> Terms:
    return Terms(rules)


def bare(text: str) -> str:
    """The form in which words are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text.strip()


@cache
def _usual() -> dict[str, dict[str, set[str]]]:
    tables = resource("unit-words.toml")
    return {kind: {name: set(map(bare, words)) for name, words in table.items()} for kind, table in tables.items()}


def _named(text: str, known: Collection[str], kind: str) -> str:
    word, usual = bare(text), _usual()[kind]
    own = (name for name in known if bare(name) == word)
    return next(own, "") or next((name for name in known if word in usual.get(name, ())), "")


def _titled(text: str, titles: dict[str, str]) -> str:
    return next((name for name, title in titles.items() if bare(title) == bare(text)), "")
