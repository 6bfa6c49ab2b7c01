"""Changing the gauge of track (EUR-2, EUR-3, EU-RAI-5). It is done in place as field work, or on the move."""

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Play, Situation


def unfit(now: Situation, piece: Piece) -> Refusal | None:
    if not crews.is_railroad_engineer(now, piece):
        return refuse("Only railroad engineers regauge, or help to", "EUR-3")
    return refuse("It is out of supply", "EUR-2") if now.unsupplied(piece) else None


def unfit_site(now: Situation, side: str, space: Space) -> Refusal | None:
    if not railways.has_track(now, space):
        return refuse("There is no track here", "EUR-2")
    if railways.other_gauge(railways.gauge(now, space)) not in railways.gauges(now, side):
        return refuse("The track is already of the only gauge that this side uses", "EU-RAI-5")
    return None if now.owner(space) == side else refuse(crews.NOT_OWNED, "EUR-2")


def foreign(now: Situation, side: str, space: Space) -> bool:
    """Whether an engineer working along the line regauges this hex."""
    return railways.has_track(now, space) and railways.gauge(now, space) != railways.gauges(now, side)[0]


def cost(now: Situation, space: Space) -> int:
    rates = now.setup.railways
    return terms.TICKS * (rates.poor_weather_regauge_cost if now.poor_weather(space) else rates.regauge_cost)


def convert(play: Play, space: Space) -> None:
    new = railways.other_gauge(railways.gauge(play.now, space))
    play.paint(terms.GAUGE, {space: None if new == railways.map_gauge(play.now) else new})
    play.paint(terms.NEW_TRACK, {space: 1})
