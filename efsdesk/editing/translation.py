"""Carrying a map's kinds of terrain into another map, file or rule system."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from efsdesk.board import Board
from efsdesk.board.kinds import BARRED, HEXSIDES, ROUTES, TERRAIN, KindTable, combined, house_kinds, house_use
from efsdesk.editing.notes import notes_of
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.vocabulary import Vocabulary

_IN_ANY_RULES = ("title", "phrase", "colour", "pattern")
_T = TypeVar("_T")
_NEAR_SCALE = 1.3


def with_kinds_used(board: Board, rules: Ruleset, source: Board) -> Board:
    """With the new kinds of `source` that the board or its kinds use and does not have."""
    house = house_kinds(rules.name)
    wanted: dict[str, dict[str, KindTable]] = {}
    for layer, used in ((TERRAIN, board.terrain), (HEXSIDES, board.borders), (ROUTES, board.routes)):
        known, theirs = {*house.layers[layer], *board.kinds.get(layer, {})}, source.kinds.get(layer, {})
        named = (name for table in board.kinds.get(layer, {}).values() for name in _named_by(table))
        names = [name for name in (*used, *named) if name not in known]
        for name in names:
            if name in theirs:
                wanted.setdefault(layer, {})[name] = theirs[name]
                names += [other for other in _named_by(theirs[name]) if other not in known and other not in names]
    return replace(board, kinds=combined(board.kinds, wanted)) if wanted else board


def _named_by(table: KindTable) -> Iterator[str]:
    yield from (table[key] for key in ("like", "frozen", "captured") if table.get(key))
    yield from table.get("mix-of", ())


def for_map_file(board: Board, rules: Ruleset, map_file: Board) -> Board:
    """A scenario's board as its map file should have it: without the changes that are the scenario's alone."""
    kinds: dict[str, dict[str, KindTable]] = {}
    for layer, tables in board.kinds.items():
        theirs, before = board.scenario_kinds.get(layer, {}), map_file.kinds.get(layer, {})
        for name, table in tables.items():
            if name not in theirs or name in before:
                kinds.setdefault(layer, {})[name] = before[name] if name in theirs else table
    return with_kinds_used(replace(board, kinds=kinds, scenario_kinds={}), rules, board)


def for_other_rules(board: Board, old: Ruleset, new: Ruleset) -> Board:
    """Each added kind keeps its name, its look and a plain cost, and is like the nearest kind of the new rules."""
    if old is new or not board.kinds:
        return board
    before, after = house_kinds(old.name), house_kinds(new.name)
    resolved = before.changed(board.kinds)
    kinds: dict[str, dict[str, KindTable]] = {}
    for layer, tables in board.kinds.items():
        for name, table in tables.items():
            if name in before.layers[layer]:
                continue
            kind = resolved.layers[layer][name]
            kept = {key: table[key] for key in _IN_ANY_RULES if key in table}
            known, nearest = after.layers[layer], new.vocabulary.nearest
            models = (model if model in known else nearest.get(model) for model in kind.lineage[1:])
            if like := next((model for model in models if model in known and model != name), None):
                kept["like"] = like
            if "cost" in table or not like:
                cost = kind.cost_in(house_use(old.name)["weathers"][0])
                kept["cost"] = BARRED if cost.sign == BARRED and layer != ROUTES else cost.halves / 2
            kinds.setdefault(layer, {})[name] = kept
    return replace(board, kinds=kinds, scenario_kinds={})


def scale_warning(board: Board, rules: Ruleset) -> str:
    """A sentence if the map's hexes are far from the size that the rules are made for, and otherwise ""."""
    own, usual = board.km_per_hex, notes_of(rules).km_per_hex
    if not own or not usual or max(own, usual) < _NEAR_SCALE * min(own, usual):
        return ""
    return (
        f"This map's hexes are {own:g} km, and these rules are made for {usual:g} km: units would cover "
        f"{'too little' if own < usual else 'too much'} ground. From geography makes a map at any scale."
    )


def translated(board: Board, words: Vocabulary) -> Board:
    """A kind that the ruleset lacks becomes its nearest, or is left out if it has none."""

    def renamed(layers: Mapping[str, frozenset[_T]], known: Collection[str]) -> dict[str, frozenset[_T]]:
        found: dict[str, frozenset[_T]] = {}
        for kind, items in layers.items():
            if (name := kind if kind in known else words.nearest.get(kind, "")) in known:
                found[name] = found.get(name, frozenset()) | items
        return found

    layers = ((board.terrain, words.terrain), (board.borders, words.borders), (board.routes, words.routes))
    rejected = ((board.border_review.rejected, words.borders), (board.route_review.rejected, words.routes))
    if all(kinds.keys() <= known.keys() for kinds, known in (*layers, *rejected)):
        return board
    return replace(
        board,
        terrain=renamed(board.terrain, words.terrain),
        borders=renamed(board.borders, words.borders),
        routes=renamed(board.routes, words.routes),
        border_review=board.border_review.mapped(lambda lines: renamed(lines, words.borders)),
        route_review=board.route_review.mapped(lambda lines: renamed(lines, words.routes)),
    )
