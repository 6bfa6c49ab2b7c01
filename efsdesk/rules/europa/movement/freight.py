"""Sending resource points by rail (EU-RES-2)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from efsdesk.board import Space
from efsdesk.board.search import Found, flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.prompts import Offer, Sites, Target
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.europa import railways, resources, terms
from efsdesk.rules.europa.movement.ways import closed_to_trains, no_train_between
from efsdesk.rules.europa.situation import Play, Situation


def _onward(now: Situation, side: str, here: Space) -> list[Space]:
    return [near for near in now.grid.neighbours(here) if not no_train_between(now, side, here, near)]


@cached
def _runs(now: Situation, side: str, stock: Space) -> Found[Space]:
    return flood([stock], partial(_onward, now, side))


def _destinations(now: Situation, side: str, stock: Space) -> Sites:
    """Every prompt of the phase has these, so the railway is searched only if someone looks."""

    def reached() -> Iterator[Space]:
        yield from _runs(now, side, stock).costs

    def judge(space: Space) -> Target | Refusal:
        runs = _runs(now, side, stock)
        if space == stock or space not in runs.costs:
            return refuse("No open railway leads there", "EU-RAI-2")
        return Target(SendPoint(stock, space), style="rail", path=tuple(runs.path(space)))

    return Sites("Click the hex to send the point to", reached(), judge)


def offers(now: Situation, side: str) -> Iterator[Offer]:
    if now.phase != terms.MOVEMENT or railways.over_capacity(now, side, Fraction(1)):
        return
    for stock, number in resources.stocks(now, side).items():
        if not closed_to_trains(now, side, stock) and _onward(now, side, stock):
            label, sites = f"From {now.board.title(stock)}: {number}", _destinations(now, side, stock)
            yield Offer(label, targets=sites, group="Send a resource point by rail")


class SendPoint(PhaseAction[Situation], frozen=True):
    start: Space
    to: Space

    def perform(self, play: Play) -> None:
        now, stock, space = play.now, self.start, self.to
        danger = now.zoc(terms.foe(now.player))
        path = _runs(now, now.player, stock).path(space)
        play.paint(terms.GUARDED, {passed: 1 for passed in path if passed in danger})
        resources.add(play, stock, -1)
        resources.add(play, space, 1)
        railways.use_capacity(play, Fraction(1))
        text = f"A resource point goes by rail from {now.board.title(stock)} to {now.board.title(space)}"
        play.log(text, "EU-RES-2", space=space)
