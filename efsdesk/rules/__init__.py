"""The rule systems. Each is imported only when a file asks for it."""

from functools import cache
from importlib import import_module
from typing import Any

from efsdesk.engine.ruleset import Ruleset

RULESET_NAMES = ("efs", "europa", "area")


@cache
def ruleset(name: str) -> Ruleset[Any]:
    if name not in RULESET_NAMES:
        raise KeyError(name)
    rules: Ruleset[Any] = import_module(f"efsdesk.rules.{name}.ruleset").RULES
    return rules
