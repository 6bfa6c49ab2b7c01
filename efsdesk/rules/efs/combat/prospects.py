"""The true chances of a combat or an overrun: what is assumed of the players, and of what is face down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.planning.foresight import Trial, suggested
from efsdesk.engine.position import ids_of
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.worksheet import Lazy, Worksheet
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Engaged, announce
from efsdesk.rules.efs.combat import escape
from efsdesk.rules.efs.combat.clash import against_those_left, exact
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import Combat, ForcedOrder, defenders_in
from efsdesk.rules.efs.combat.odds import Figures, figures_of
from efsdesk.rules.efs.combat.results import Toll, tolls
from efsdesk.rules.efs.combat.retreat import Retreat, RetreatAlong
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.cups import possible_secrets
from efsdesk.rules.hexwar.combat.prospects import Prospects, mean, played_out

_NOTHING = Toll()


def with_outcomes(now: Situation, combat: Combat, sheet: Worksheet) -> Worksheet:
    if sheet.refusal or not combat.attackers:
        return sheet
    return replace(sheet, outcomes=Lazy(lambda: prospects_of(now, combat).outcomes))


def prospects_of(now: Situation, combat: Combat, known: Figures | None = None) -> Prospects:
    """`known` are its figures in this position, if they are at hand."""
    cases, steps = [], sum(map(now.steps, combat.attackers))
    for chance, shown, stage in _turned_up(now, combat.side, combat.hexes):
        if known and shown.pieces is now.pieces:
            found = known
        elif left := against_those_left(shown, combat):
            found = figures_of(shown, left)
        else:
            cases.append((chance, Prospects(cleared=1, defender_eliminated=1)))
            continue
        results = []
        for cell in dict.fromkeys(found.faces):
            owed = tolls(shown, found.assault.combat, found.assault.cover, cell)
            results.append((found.faces.count(cell), _after(stage, combat, steps, owed, found.forced)))
        cases.append((chance, mean(results)))
    return mean(cases)


class _Case(NamedTuple):
    """The defenders face up, as `shown`. A result does the same on the `stage`, which many cases share."""

    chance: Fraction
    shown: Situation
    stage: Situation


@cached
def _turned_up(now: Situation, side: str, hexes: tuple[Space, ...]) -> list[_Case]:
    defenders, cases = defenders_in(now, side, hexes), []
    stages: dict[object, Situation] = {}
    for chance, trial in suppositions(Trial.of(now), defenders):
        announce(trial, Engaged(ids_of(defenders)))
        shown = now if trial.state.pieces is now.pieces else trial.now
        present = tuple((p.id, shown.steps(p), shown.values(p).move) for p in defenders_in(shown, side, hexes))
        cases.append(_Case(chance, shown, stages.setdefault(present, shown)))
    return cases


def _after(
    now: Situation, combat: Combat, steps: int, owed: tuple[Toll, Toll], forced: ForcedOrder | None
) -> Prospects:
    """What one result does. Mostly the attackers' fate is plain, and the defenders' is the same whoever attacks.

    `steps` are all that the attackers have.
    """
    for_attacker, for_defender = owed
    if not _sides_are_apart(now, combat, for_attacker, for_defender):
        return _played(now, combat.side, ids_of(combat.attackers), combat.hexes, owed, forced)
    defenders = _played(now, combat.side, (), combat.hexes, (_NOTHING, for_defender), forced)
    if for_attacker == _NOTHING:
        return defenders
    if for_attacker.eliminated or for_attacker.steps >= steps:
        return defenders.with_attackers(eliminated=1, steps=steps)
    lost, retreats = for_attacker.steps, int(for_attacker.retreat > 0)
    return defenders.with_attackers(losses=min(lost, 1), retreats=retreats, steps=lost)


def _sides_are_apart(now: Situation, combat: Combat, for_attacker: Toll, for_defender: Toll) -> bool:
    """A retreat may cost the attackers more than their toll, and a lost attacker may open a way for the defenders."""
    if for_attacker.retreat:
        ordinary = for_attacker.retreat == 2 and not for_defender.retreat
        return ordinary and escape.all_escape(now, combat.attackers, escape.Flight(combat.hexes))
    if not for_defender.retreat or not (for_attacker.steps or for_attacker.eliminated):
        return True
    if for_defender.retreat == 2 and escape.all_escape(now, combat.defenders(now), escape.Flight(combat.hexes)):
        return True
    spare_steps = {piece.id: now.steps(piece) - 1 for piece in combat.attackers}
    first_survives = not for_attacker.first or any(spare_steps[id] for id in for_attacker.first)
    return not for_attacker.eliminated and first_survives and for_attacker.steps <= sum(spare_steps.values())


@cached
def _played(
    now: Situation,
    side: str,
    ids: tuple[str, ...],
    hexes: tuple[Space, ...],
    owed: tuple[Toll, Toll],
    forced: ForcedOrder | None,
) -> Prospects:
    begin = partial(exact, side=side, ids=ids, hexes=hexes, owed=owed, forced=forced)
    return played_out(Trial.of(now), begin, assumed, now.on_map(ids), defenders_in(now, side, hexes), hexes)


def suppositions(trial: Trial[Situation], defenders: Sequence[Piece]) -> Iterator[tuple[Fraction, Trial[Situation]]]:
    """A trial for each thing that the untried defenders may prove to be, judged by what both sides know."""
    now, untried = trial.now, [piece for piece in defenders if terms.UNTRIED in piece.marks]
    guesses = list(possible_secrets(now, untried)) if untried else []
    for chance, secrets in guesses or [(Fraction(1), {})]:
        supposed = trial.fork()
        for key, value in secrets.items():
            supposed.hide(key, value)
        yield chance, supposed


def assumed(decision: Decision[Situation], now: Situation) -> Action:
    """The answer that the chances take for granted, where a player has a choice."""
    if isinstance(decision, Losses):
        losses = [action for action in decision.prompt(now).actions() if isinstance(action, Pick)]
        return min(losses, key=lambda loss: _worth_sparing(now, loss.piece))
    if isinstance(decision, Retreat):
        sites = decision.sites(now, decision.suggestion(now))
        ways = [action for action in sites.actions() if isinstance(action, RetreatAlong)]
        owner = now.pieces[ways[0].pieces[0]].side
        choose = min if decision.side == owner else max
        return choose(ways, key=lambda way: len(now.uncontested(owner).intersection(way.path)))
    return suggested(decision, now)


def _worth_sparing(now: Situation, id: str) -> tuple[int, int, bool]:
    """Steps go first from units that must retreat and cannot, and then so that the most units are left."""
    piece, danger = now.pieces[id], escape.SAFE
    for step in now.state.steps:
        if isinstance(step, Retreat) and id in step.pieces:
            danger = escape.least_danger(now, piece, step.flight)
    return -danger, -now.steps(piece), not now.profile(piece).artillery
