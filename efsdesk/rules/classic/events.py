"""What a scenario's events mean in a classic game."""

from typing import get_args

from efsdesk.board import Space
from efsdesk.engine.events.in_force import end_spell, imposed_weather
from efsdesk.engine.state import Piece
from efsdesk.rules.classic.setup import Weather
from efsdesk.rules.classic.situation import WEATHER, Play, Situation
from efsdesk.rules.classic.step_costs import costs_for
from efsdesk.rules.hexwar.turn.events import HexEvents


class ClassicEvents(HexEvents[Situation]):
    weathers = get_args(Weather)
    fixed_options = ("sides", "sequence", "die")

    def begin_turn(self, draft: Play) -> None:
        """Nothing but events changes the weather, so after a spell it is as it was."""
        if (spell := imposed_weather(draft.now)) and spell.last < draft.state.turn:
            end_spell(draft)
            draft.set(WEATHER, spell.before)
            draft.log(f"The weather is {spell.before} again", "EVT-5")

    def weather(self, now: Situation) -> str:
        return now.weather

    def set_weather(self, draft: Play, weather: str) -> None:
        draft.set(WEATHER, weather)

    def suits(self, now: Situation, piece: Piece, space: Space) -> bool:
        costs = costs_for(now, piece)
        ways_in = [costs.step(near, space) for near in now.grid.neighbours(space)]
        return super().suits(now, piece, space) and (not ways_in or any(leg.bar is None for leg in ways_in))
