"""Small EFS games with events."""

from tests.rules.efs.table import Table, german, soviet

POINT = [{"points": 1, "side": "axis"}]


ENTERS = {"side": "axis", "enters": "0301"}


def table(*events, units=(), **keys):
    keys = {"turns": 5, "supply": {"axis": ["0101"], "soviet": ["1201"]}} | keys
    return Table(german("inf", "0101"), soviet("rifle", "1201"), *units, events=list(events), **keys)


def on(when, then=POINT, **more):
    return {"when": when, "then": then, **more}


def points(t):
    return t.rules.score(t.now)["axis"]


def offer(price, then, side="soviet"):
    return [
        {"choice": "Take it?", "side": side, "answers": [{"text": "Take", "id": "taken", "price": price, "then": then}]}
    ]
