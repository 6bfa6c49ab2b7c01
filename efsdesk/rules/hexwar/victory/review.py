"""Points that fall due during play, and sudden death."""

from efsdesk.engine.draft import Draft
from efsdesk.engine.scoring import casualties
from efsdesk.engine.scoring.ending import end_game, ended
from efsdesk.engine.scoring.ledger import award, side_title
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.victory import sentences
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory.stakes import CLAIMED, OPEN, ground_of, stakes_of, terms_of
from efsdesk.rules.hexwar.victory_terms import SuddenDeath


def review(play: Draft[H], *, end_of_turn: bool = False) -> None:
    """After each action, as each stage begins, and as each turn ends."""
    if ended(play.state):
        return
    _pay_for_ground(play, end_of_turn)
    _pay_for_losses(play)
    for terms in terms_of(play.scenario).sudden_death:
        due = terms.in_force(play.state.turn) and (end_of_turn or not terms.end_of_turn)
        if due and is_met(play.now, terms):
            feat = sentences.feat(play.scenario, play.state.units, terms)
            end_game(
                play, terms.side, f"Sudden death: the {side_title(play.now, terms.side)} side {feat}.", terms.level
            )
            return


def is_met(now: HexPosition, terms: SuddenDeath) -> bool:
    scoring, side = scoring_of(now.scenario), terms.side
    in_supply = scoring.supply(now) if terms.supplied else None
    return (
        (not terms.holds or ground_of(now.scenario, terms.holds, terms.need).held(now, side, in_supply))
        and len(casualties.exited(now, side)) >= terms.exits
        and casualties.units_lost(now, now.foe(side)) >= terms.destroys
        and all(casualties.was_destroyed(now, id) for id in terms.units)
        and (terms.lead is None or scoring.lead(now, side) >= terms.lead)
    )


def _pay_for_ground(play: Draft[H], end_of_turn: bool) -> None:
    stakes = [stake for stake in stakes_of(play.scenario) if stake.terms.capture or stake.terms.each_turn]
    if not stakes:
        return
    now, scoring, turn = play.now, scoring_of(play.scenario), play.state.turn
    in_supply = scoring.supply(now)
    for stake in stakes:
        terms, title = stake.terms, stake.ground.title
        for side in scoring.scorers(play.scenario, stake):
            claim = now.word(stake.claim(side))
            if terms.capture and not claim and not stake.ground.held(now, side):
                play.set(stake.claim(side), OPEN)
            elif claim == OPEN and stake.holds(now, side, in_supply):
                play.set(stake.claim(side), CLAIMED)
                award(play, side, terms.for_capture(turn), f"{title} captured", space=stake.hex)
            if end_of_turn and terms.in_force(turn) and stake.holds(now, side, in_supply):
                award(play, side, terms.each_turn, f"{title} held", space=stake.hex)


def _pay_for_losses(play: Draft[H]) -> None:
    for n, terms in enumerate(terms_of(play.scenario).losses):
        now = play.now
        enemy = now.foe(terms.side)
        lost = [loss for loss in casualties.losses(now, enemy) if terms.covers(now.unit(loss.piece).type)]
        counts = {"units": sum(loss.units for loss in lost), "steps": sum(loss.steps for loss in lost)}
        lots = {}
        for what, count in counts.items():
            seen, counted = f"losses/{n}/{what}-seen", f"losses/{n}/{what}"
            before = now.number(counted)
            after = before + count - now.number(seen) if terms.in_force(now.state.turn) else before
            play.set(seen, count)
            play.set(counted, after)
            lots[what] = after // terms.every - before // terms.every
        cause = " ".join(filter(None, (side_title(now, enemy), sentences.kinds(terms.types), "losses")))
        award(play, terms.side, terms.price(**lots), cause)
