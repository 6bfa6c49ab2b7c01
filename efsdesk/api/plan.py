"""The moves that would give the best attack on a hex."""

from dataclasses import dataclass
from typing import Any

from efsdesk.api.names import UsageError, find_space
from efsdesk.api.odds import worksheet_json
from efsdesk.engine.actions import Refusal
from efsdesk.engine.attack_plans import Forecast, Posting
from efsdesk.engine.game import Game
from efsdesk.engine.worksheet import Worksheet


@dataclass(frozen=True)
class Plan:
    """`sheet` is what `odds` would give after the moves if it were told of none of the forecast's options."""

    game: Game
    moves: tuple[Posting, ...]
    forecast: Forecast
    sheet: Worksheet

    def as_json(self) -> dict[str, Any]:
        label, forecast = self.game.scenario.board.label, self.forecast
        return {
            "target": label(forecast.target),
            "moves": [{"unit": move.unit, "to": label(move.to)} for move in self.moves],
            "attackers": list(forecast.attackers),
            **worksheet_json(self.sheet),
            "options": list(forecast.options),
            "with-options": worksheet_json(forecast.sheet) if forecast.options else None,
            "also-attack": [] if forecast.held_back else [label(space) for space in forecast.obliged],
        }


def plan_of(game: Game, target: str) -> Plan:
    space, rules = find_space(game.scenario.board, target), game.rules
    planner = rules.planner(game.seen, game.side or "")
    if planner is None:
        raise UsageError("this game has no attacks on hexes to plan")
    title = game.scenario.board.title(space)
    if game.over:
        return _none(game, Forecast(space, Worksheet(title, Refusal("The game is over"))))
    proposal = planner.gather([space])
    forecast = next((each for each in planner.forecasts(proposal) if each.target == space), None)
    if forecast is None or not proposal.postings:
        reason = f"No legal attack on {title} can be gathered now" if forecast else f"There is no enemy in {title}"
        return _none(game, Forecast(space, Worksheet(title, Refusal(reason))))
    moves = tuple(move for move in proposal.postings if move.to != game.state.pieces[move.unit].space)
    return Plan(game, moves, forecast, forecast.plain_sheet() if forecast.plain_sheet else forecast.sheet)


def _none(game: Game, forecast: Forecast) -> Plan:
    return Plan(game, (), forecast, forecast.sheet)
