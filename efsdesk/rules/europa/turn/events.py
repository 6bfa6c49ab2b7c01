"""What a scenario's events mean in Europa."""

from efsdesk.engine.events.records import Then
from efsdesk.engine.record_shapes import Record, plain_name
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.europa import resources, terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn.options import as_record, chosen_in, switch_to
from efsdesk.rules.hexwar.turn.events import HexEvents


class EuropaEvents(HexEvents[Situation]):
    weathers = terms.WEATHERS
    stocks = {"supply": {"resources": "resource point"}}

    def weather(self, now: Situation) -> str:
        return now.weather_in(None)

    def set_weather(self, draft: Play, weather: str) -> None:
        draft.set(terms.WEATHER, weather)

    def options(self, now: Situation) -> Record:
        return as_record(now)

    def set_options(self, draft: Play, options: Record) -> None:
        switch_to(draft, chosen_in(options))

    def grant(self, draft: Play, stock: str, kind: str, amount: int, then: Then) -> str:
        now, side = draft.now, plain_name(then.side)
        named = None if then.at is None else spaces_of(now.scenario, then.at)
        if amount < 0:
            left = -amount
            for space, held in resources.stocks(now, side).items():
                if left and (named is None or space in named):
                    resources.add(draft, space, -min(left, held))
                    left -= min(left, held)
            return f", but had only {-amount - left}" if left else ""
        sites = (space for space in named or now.listed_sources(side) if now.owner(space) != terms.foe(side))
        if (site := next(sites, None)) is None:
            return ", but the enemy owns the place of delivery"
        draft.paint(terms.OWNER, {} if now.owner(site) else {site: side})
        resources.add(draft, site, amount)
        return f" in {now.board.title(site)}"
