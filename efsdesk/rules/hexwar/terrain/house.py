"""A rule system's own kinds, and how a scenario's and an owner's figures lie over them."""

from functools import cache

from efsdesk.board.kinds import Kinds, KindTables
from efsdesk.bundle import resource


@cache
def house_kinds(rules: str) -> Kinds:
    return Kinds(resource(f"terrain/{rules}.toml"))


def kinds_in_play(house: Kinds, charted: KindTables, own: KindTables) -> Kinds:
    """`charted` are the figures of the scenario's charts. Its `own` kinds are special rules, and so come last."""
    return Kinds(*house.sources, charted, own)
