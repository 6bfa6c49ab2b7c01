"""How a game stands, in the same terms for every rule system."""

from efsdesk.board import Border, Space
from efsdesk.engine.position import Position
from efsdesk.rules.area import terms
from efsdesk.rules.area.situation import Situation as AreaPosition
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.ruleset import HexRuleset


def lead(view: Position) -> int:
    """The first side's score less the other's: what a victory threshold is compared with."""
    rules = view.scenario.rules
    first, second = rules.vocabulary.sides
    score = rules.score(view)
    return score.get(first, 0) - score.get(second, 0)


def won_outright(view: Position) -> bool:
    return isinstance(view, AreaPosition) and view.word(terms.WON_BY) in ("capitals", "income")


def holders(view: Position) -> dict[Space, str | None]:
    """The side that holds each objective. Those of the area game are its capitals."""
    if isinstance(view, HexPosition):
        return {place.hex: view.owner(place.hex) for place in view.setup.victory.places}
    if not isinstance(view, AreaPosition):
        return {}
    return {power.capital: _side_in(view, power.capital) for power in view.setup.powers if power.capital is not None}


def ground_and_front(view: Position) -> tuple[list[Space], list[Border]]:
    """The first side's land, and the borders between it and the enemy's, each with the first side's space first."""
    rules = view.scenario.rules
    first, second = rules.vocabulary.sides
    if isinstance(rules, HexRuleset):
        outlook = rules.outlook(view, first)
        return list(outlook.ground(first)), outlook.front
    assert isinstance(view, AreaPosition)
    ground = [space for space in range(view.map.count) if _side_in(view, space) == first]
    return ground, [
        (own, near) for own in ground for near in view.map.neighbours(own) if _side_in(view, near) == second
    ]


def _side_in(view: AreaPosition, space: Space) -> str | None:
    owner = view.owner(space)
    return owner.side if owner else None
