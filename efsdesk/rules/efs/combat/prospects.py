"""The true chances of a combat or an overrun: what is assumed of the players, and of what is face down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.foresight import Trial, foresee, suggested, weighed
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.worksheet import Lazy, Outcomes, Worksheet
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat import escape
from efsdesk.rules.efs.combat.clash import engage, inflict
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import Combat
from efsdesk.rules.efs.combat.odds import Reckoning
from efsdesk.rules.efs.combat.results import tolls
from efsdesk.rules.efs.combat.retreat import Retreat, RetreatAlong
from efsdesk.rules.efs.situation import Situation


def with_outcomes(now: Situation, combat: Combat, sheet: Worksheet) -> Worksheet:
    if sheet.refusal or not combat.attackers:
        return sheet
    return replace(sheet, outcomes=Lazy(partial(outcomes, now, combat)))


def outcomes(now: Situation, combat: Combat) -> Outcomes:
    def cases() -> Iterator[tuple[Fraction, Outcomes]]:
        for chance, trial in suppositions(Trial.of(now), combat.defenders(now)):
            found = engage(trial, combat)
            if found is None:
                yield chance, foresee(trial, lambda _: None, assumed, combat.attackers, (), combat.hexes)
                continue
            for cell, count in Counter(found.sheet.faces).items():
                yield chance * count / len(found.sheet.faces), _after(now, trial, combat, found, cell)

    return weighed(cases())


def _after(now: Situation, trial: Trial[Situation], combat: Combat, found: Reckoning, cell: str) -> Outcomes:
    """What one result does. That rests on who is there and what they owe, not on the odds, so it is remembered."""
    defenders = found.combat.defenders(trial.now)
    owed = tolls(trial.now, found.combat, found.cover, cell)
    # Attackers who owe nothing only stand where they are.
    untouched = not (owed[0].steps or owed[0].retreat or owed[0].eliminated)
    attackers = () if untouched else tuple(piece.id for piece in combat.attackers)
    present = tuple((piece.id, trial.now.steps(piece), trial.now.values(piece).move) for piece in defenders)
    known, case = _foreseen(now), (combat.hexes, attackers, present, owed, found.forced)
    if case not in known:
        begin = partial(inflict, found=found, cell=cell, hexes=combat.hexes)
        known[case] = foresee(trial, begin, assumed, combat.attackers, defenders, combat.hexes)
    return known[case]


@cached
def _foreseen(now: Situation) -> dict[object, Outcomes]:
    return {}


def suppositions(trial: Trial[Situation], defenders: Sequence[Piece]) -> Iterator[tuple[Fraction, Trial[Situation]]]:
    """A trial for each thing that the untried defenders may prove to be, judged by what both sides know."""
    now, untried = trial.now, [piece for piece in defenders if terms.UNTRIED in piece.marks]
    guesses = [guess for special in now.specials for guess in special.possible_secrets(now, untried)] if untried else []
    for chance, secrets in guesses or [(Fraction(1), {})]:
        supposed = trial.fork()
        for key, value in secrets.items():
            supposed.hide(key, value)
        yield chance, supposed


def assumed(decision: Decision, now: Situation) -> Action:
    """The answer that the chances take for granted, where a player has a choice."""
    if isinstance(decision, Losses):
        losses = [action for action in decision.prompt(now).actions() if isinstance(action, Pick)]
        return min(losses, key=lambda loss: _worth_sparing(now, loss.piece))
    if isinstance(decision, Retreat):
        ways = [action for action in decision.prompt(now).actions() if isinstance(action, RetreatAlong)]
        owner = now.pieces[ways[0].pieces[0]].side
        choose = min if decision.side == owner else max
        return choose(ways, key=lambda way: len(now.uncontested(owner).intersection(way.path)))
    return suggested(decision, now)


def _worth_sparing(now: Situation, id: str) -> tuple[int, int, bool]:
    """Steps go first from units that must retreat and cannot, and then so that the most units are left."""
    piece, danger = now.pieces[id], escape.SAFE
    for step in now.state.steps:
        if isinstance(step, Retreat) and id in step.pieces:
            found = escape.least_danger(now, piece, step.flight)
            danger = escape.FATAL if found is None else found
    return -danger, -now.steps(piece), not now.profile(piece).artillery
