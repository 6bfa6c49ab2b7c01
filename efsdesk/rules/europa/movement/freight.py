"""Sending resource points by rail (EU-RES-2)."""

from collections.abc import Iterator
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Offer, Sites, Target
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.europa import railways, resources, terms
from efsdesk.rules.europa.movement.ways import closed_to_trains, no_train_between
from efsdesk.rules.europa.situation import Play, Situation


def _paths(now: Situation, side: str, stock: Space) -> dict[Space, tuple[Space, ...]]:
    def onward(a: Space) -> Iterator[Space]:
        return (b for b in now.grid.neighbours(a) if not no_train_between(now, side, a, b))

    found = flood([stock], onward)
    return {space: tuple(found.path(space)) for space in found.costs if space != stock}


def _destinations(now: Situation, side: str, stock: Space) -> Sites:
    paths = _paths(now, side, stock)

    def judge(space: Space) -> Target | Refusal:
        if space not in paths:
            return refuse("No open railway leads there", "EU-RAI-2")
        return Target(SendPoint(stock, space), style="rail", path=paths[space])

    return Sites("Click the hex to send the point to", paths, judge)


def offers(now: Situation, side: str) -> Iterator[Offer]:
    if now.phase != terms.MOVEMENT or railways.over_capacity(now, side, Fraction(1)):
        return
    for stock, number in resources.stocks(now, side).items():
        if not closed_to_trains(now, side, stock) and (sites := _destinations(now, side, stock)).lit:
            yield Offer(
                f"From {now.board.title(stock)}: {number}", targets=sites, group="Send a resource point by rail"
            )


class SendPoint(PhaseAction[Situation], frozen=True):
    start: Space
    to: Space

    def perform(self, play: Play) -> None:
        now, stock, space = play.now, self.start, self.to
        danger = now.zoc(terms.foe(now.player))
        play.paint(terms.GUARDED, {passed: 1 for passed in _paths(now, now.player, stock)[space] if passed in danger})
        resources.add(play, stock, -1)
        resources.add(play, space, 1)
        railways.use_capacity(play, Fraction(1))
        text = f"A resource point goes by rail from {now.board.title(stock)} to {now.board.title(space)}"
        play.log(text, "EU-RES-2", space=space)
