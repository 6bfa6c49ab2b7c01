"""Which format a scenario needs, and the older spellings that are still read."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from efsdesk.bundle import resource
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.zones import zone_references

FORMAT = 2
"""The newest. A file is written in the oldest format that holds it, so that older programs can read it."""


def format_needed(scenario: Scenario, body: Mapping[str, Any]) -> int:
    """`body` is the scenario's tables, as they will be written."""
    keys = _keys_of_format_1(scenario.rules.name)
    # In format 1 a hex is never given by name.
    names = scenario.setup.zones or any(zone_references(scenario.setup))
    new_weather = body.get("start", {}).get("weather") == "lingering-snow"
    return 1 if keys and not names and not new_weather and _has_only(body, keys, "") else FORMAT


@cache
def _keys_of_format_1(rules: str) -> dict[str, frozenset[str]]:
    """For each table, by its dotted path. Empty for a rule system that came later."""
    systems = resource("format-1.toml")
    tables = systems[rules] | systems["all"] if rules in systems else {}
    return {path: frozenset(keys.split()) for path, keys in tables.items()}


def _has_only(value: object, keys: Mapping[str, frozenset[str]], path: str) -> bool:
    if isinstance(value, list):
        return all(_has_only(item, keys, path) for item in value)
    if not isinstance(value, Mapping):
        return path != "units.traits" or value in keys[path]
    below = ((f"{path}.{key}".lstrip("."), item) for key, item in value.items() if isinstance(item, list | dict))
    return keys[path].issuperset(value) and all(_has_only(item, keys, key) for key, item in below if key in keys)


def has_weather_zones_as_zones(table: Mapping[str, Any], rules: str) -> bool:
    """Where a file has no [zones] table, `zones` may be its list of `weather-zones`, as in format 1."""
    zones = table.get("zones")
    if zones is None or "weather-zones" in table or "zones" not in _keys_of_format_1(rules):
        return False
    if isinstance(zones, Mapping):
        # A list of one may be written without its brackets.
        keys = set(map(plain_name, zones))
        return "name" in keys and keys <= _keys_of_format_1(rules)["zones"]
    return isinstance(zones, list)


def in_oldest_spelling(setup: dict[str, Any]) -> dict[str, Any]:
    if "zones" in setup:
        return setup
    return {"zones" if key == "weather-zones" else key: value for key, value in setup.items()}
