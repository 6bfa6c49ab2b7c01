"""The hexes that a side owns."""

from efsdesk.board.bits import Bits
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.hexwar.ownership import _first_territory, _territory


def ground_of(scenario: Scenario, side: str, default: str | None, *, listed: Layer, taken: Layer) -> Bits:
    return _territory(scenario, side, first=_first_territory(scenario, side, default, listed=listed), taken=taken)
