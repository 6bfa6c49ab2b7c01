"""A ruleset's words and charts as they are on one map, which may have kinds of terrain of its own."""

from collections.abc import Mapping

from msgspec.structs import replace

from efsdesk.board import Board, Space
from efsdesk.board.kinds import HEXSIDES, ROUTES, TERRAIN, Kinds, KindTables, house_kinds
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.vocabulary import Vocabulary

OWN_KINDS = "own-kinds"
"""The key under which chart data that is to be shown has a scenario's own kinds."""
OWN_KINDS_TITLE = "Terrain of this scenario"


def with_kinds(words: Vocabulary, kinds: Kinds) -> Vocabulary:
    return replace(
        words,
        terrain=kinds.titles(TERRAIN),
        borders=kinds.titles(HEXSIDES),
        routes=kinds.titles(ROUTES),
        exclusive=tuple(kinds.exclusive()),
        facing_borders=kinds.facing(),
    )


def words_with(words: Vocabulary, rules: str, own: KindTables) -> Vocabulary:
    return with_kinds(words, house_kinds(rules).changed(own)) if own else words


@cached
def words_of(scenario: Scenario) -> Vocabulary:
    return words_with(scenario.rules.vocabulary, scenario.rules.name, scenario.board.kinds)


def charts_to_show(scenario: Scenario) -> Mapping[str, object]:
    return {**scenario.charts, OWN_KINDS: scenario.board.kinds}


def terrain_in_words(scenario: Scenario, board: Board, space: Space) -> str:
    """`board` is the map as play has changed it."""
    words = words_of(scenario)
    kinds = ", ".join(words.terrain.get(kind, kind) for kind in sorted(board.terrain_at(space)))
    return kinds or ("" if words.areas else "Clear")
