"""A small field with a front on it."""

from tests.rules.efs.table import Table


def column(number, rows=9):
    return [f"{number:02}{n:02}" for n in range(1, rows + 1)]


def battlefield(*units, taken=(), **keys):
    """The Axis owns three columns of fourteen, and each side has its own edge as sources."""
    start = {"default-owner": "soviet", "owner": {"axis": [*column(1), *column(2), *column(3), *taken]}}
    return Table(*units, size=(14, 9), start=start, supply={"axis": column(1), "soviet": column(14)}, **keys)


def labels(table, spaces):
    return sorted(set(map(table.now.board.label, spaces)))


def outlook_of(table, side="axis"):
    return table.game.rules.outlook(table.game.view(side), side)
