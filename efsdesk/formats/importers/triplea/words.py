"""TripleA's names and unit abilities in our terms, and which abilities cannot be played."""

import re
from collections.abc import Mapping
from typing import Any

Options = Mapping[str, str]

# Three of ours to one of TripleA's, so that a mine can take a third of a transport.
ROOM = 3
CASH = ("PUs", "IPCs")
_KINDS = {"isFactory": "factory", "canProduceUnits": "factory", "isAA": "gun", "isAir": "air", "isSea": "sea"}
_TRAITS = {"canBlitz": "blitz", "canBombard": "bombard", "isStrategicBomber": "raid", "isSub": "submarine"}
FIGURES = ("movement", "attack", "defense", "transportCapacity", "transportCost", "carrierCapacity", "carrierCost")
# These take effect only through another unit or a switch, which is reported by itself.
_HARMLESS = ("artillerySupportable", "destroyedWhenCapturedFrom")
_IDS = {"armour": "armor", "aagun": "aa-gun"}


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).casefold()).strip("-") or "unnamed"


def type_id(name: str) -> str:
    return _IDS.get(name.casefold(), slug(name))


def is_on(value: str | None) -> bool:
    return (value or "").strip().casefold() not in ("", "false", "0")


def unit_type(name: str, options: Options, figures: Mapping[str, int], cost: int) -> dict[str, Any]:
    """A row of the unit chart, without the keys that are 0."""
    kind = next((kind for key, kind in _KINDS.items() if is_on(options.get(key))), "land")
    row = {
        "id": type_id(name),
        "kind": kind,
        "cost": cost,
        "attack": min(6, figures["attack"]),
        "defense": min(6, figures["defense"]),
        "move": min(12, figures["movement"]),
        "size": ROOM * figures["transportCost"] * (kind in ("land", "gun")),
        "capacity": ROOM * figures["transportCapacity"] * (kind == "sea"),
        "deck": figures["carrierCapacity" if kind == "sea" else "carrierCost"] * (kind in ("sea", "air")),
        "traits": [trait for key, trait in _TRAITS.items() if is_on(options.get(key))],
    }
    return {key: value for key, value in row.items() if value}


def ignored_abilities(options: Options, figures: Mapping[str, int]) -> list[str]:
    known = {*_KINDS, *_TRAITS, *FIGURES, *_HARMLESS}
    found = [
        key
        for key, value in options.items()
        if key not in known and is_on(value) and (key, value) != ("hitPoints", "1")
    ]
    return found + [
        f"{key} over {most}" for key, most in (("attack", 6), ("defense", 6), ("movement", 12)) if figures[key] > most
    ]
