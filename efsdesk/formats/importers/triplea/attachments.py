"""A game's attachments, with its `variableList` and each `foreach` expanded as TripleA expands them."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from xml.etree.ElementTree import Element

from efsdesk.engine.wording import suggestion
from efsdesk.formats.errors import FileError

Attached = dict[tuple[str, str], dict[str, str]]
MAX_ITEMS, MAX_LETTERS = 1_000_000, 64 * 2**20


def read_attachments(root: Element, fault: Callable[[str], FileError]) -> Attached:
    """Options by an attachment's name and its target."""
    variables, attached = _Variables(root, fault), Attached()
    # Older maps spell it with a second t.
    for each in (element for element in root.iter() if element.tag in ("attachment", "attatchment")):
        written = each.findall("option")
        for current in variables.rounds(each.get("foreach", "").strip(), items=1 + len(written)):
            name = variables.filled(each.get("name", ""), "@", current).replace("ttatch", "ttach")
            target = variables.filled(each.get("attachTo") or each.get("attatchTo", ""), "@", current)
            options = attached.setdefault((name, target), {})
            empty = [f"@{variable}@" for variable, element in current.items() if not element]
            for option in written:
                key, value = option.get("name", ""), option.get("value", "")
                if not any(mark in value for mark in empty):
                    value = variables.filled(variables.filled(value, "@", current), "$", variables.joined)
                    options[key[:1].lower() + key[1:]] = value.strip()
    return attached


class _Variables:
    """In a `foreach`, @name@ is one element of a list. In an option's value, $name$ is all of them."""

    def __init__(self, root: Element, fault: Callable[[str], FileError]) -> None:
        self._fault, self._items, self._letters = fault, 0, 0
        self._lists: dict[str, list[str]] = {}
        self.joined: dict[str, str] = {}
        for variable in root.iterfind("variableList/variable"):
            elements: list[str] = []
            for text in (element.get("name", "") for element in variable.iterfind("element")):
                nested = self._lists.get(text, [text])
                self._spend(len(nested), sum(map(len, nested)))
                elements += nested
            name = variable.get("name", "")
            self._lists[f"${name}$"], self.joined[name] = elements, ":".join(elements)

    def rounds(self, foreach: str, items: int) -> Iterator[dict[str, str]]:
        """Lists joined by ":" are walked in step, and those on either side of "^" in every combination."""
        groups = [self._in_step(group.split(":"), foreach) for group in foreach.split("^")] if foreach else []
        self._spend(items * math.prod(map(len, groups)), 0)
        for chosen in product(*groups):
            yield {name: element for group in reversed(chosen) for name, element in group.items()}

    def filled(self, text: str, mark: str, values: Mapping[str, str]) -> str:
        def value_of(found: re.Match[str]) -> str:
            value = values.get(found[1], found[0])
            self._spend(0, len(value))
            return value

        self._spend(0, len(text))
        return re.sub(f"[{mark}]([^{mark}]+)[{mark}]", value_of, text) if mark in text else text

    def _in_step(self, names: list[str], foreach: str) -> list[dict[str, str]]:
        for name in names:
            if name not in self._lists:
                advice = suggestion(name, self._lists)
                raise self._fault(f'foreach="{foreach[:80]}" names "{name[:40]}", which is no variable{advice}')
        length = len(self._lists[names[0]])
        if short := [name for name in names if len(self._lists[name]) < length]:
            raise self._fault(f'in foreach="{foreach[:80]}", {short[0]} has fewer elements than {names[0]}')
        self._spend(0, length * sum(map(len, names)))
        return [{name.strip("$"): self._lists[name][n] for name in names} for n in range(length)]

    def _spend(self, items: int, letters: int) -> None:
        self._items, self._letters = self._items + items, self._letters + letters
        if self._items > MAX_ITEMS or self._letters > MAX_LETTERS:
            limit = f"{MAX_ITEMS:,} elements, attachments and options, or {MAX_LETTERS // 2**20} MB of text"
            raise self._fault(f"its variables expand to more than the limit of {limit}")
