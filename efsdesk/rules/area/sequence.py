"""The order of play: each power's turn of five phases, round after round, and which power makes a decision."""

from collections import Counter

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.journal import role_of
from efsdesk.engine.position import grouped, ids_of, where
from efsdesk.engine.prompts import Offer, Prompt, Reminder
from efsdesk.engine.state import Piece, Value
from efsdesk.engine.steps import Decision, PhaseAction, Step, pending
from efsdesk.rules.area import economy, landing_craft, mines, terms, victory
from efsdesk.rules.area.battle import preview, raids, record, rounds
from efsdesk.rules.area.battle.combatants import defenders, submarines
from efsdesk.rules.area.battle.losses import Losses
from efsdesk.rules.area.battle.retreat import SlipAway
from efsdesk.rules.area.forces import ashore
from efsdesk.rules.area.movement import aircraft, homing, legality, march, transports
from efsdesk.rules.area.setup import Power
from efsdesk.rules.area.situation import Play, Situation

_TEXTS = {
    terms.COMBAT_MOVEMENT: "Drag units into the areas that they attack. Battles are fought when all have moved.",
    terms.NON_COMBAT: "Land your aircraft, move the units that did not attack, and lay mines.",
    terms.PLACEMENT: "Drag the new units to a factory, and ships to a sea zone beside one. New mines can be laid.",
}


def begin_turn(play: Play, power: Power, stage: str = terms.PURCHASE, waits: bool = False) -> None:
    play.set(terms.POWER, power.id)
    record.forget(play, power.id)
    now = play.now
    for layer, spaces in opening_layers(now).items():
        play.paint(layer, spaces)
    # Its fighters take off, so that their range counts from here and not from where their carrier sails.
    play.put(*map(ashore, now.of_kind(now.forces, "air")))
    play.then(Begin(stage=stage, waits=waits))


def opening_layers(now: Situation) -> dict[str, dict[Space, Value]]:
    """Where enemy ships and AA guns stand as a turn begins, which counts for all of it (LCR-3, AA-AAG-2)."""
    return {
        terms.CLOSED: dict.fromkeys(landing_craft.closed_zones(now), 1),
        terms.FLAK: {space: 1 for space in sorted(now.stacks) if aircraft.has_flak(now, space)},
    }


class Begin(Step[Situation], frozen=True, kw_only=True, tag="begin"):
    stage: str
    waits: bool = False

    def name_phase(self, play: Play) -> None:
        play.set(terms.STAGE, self.stage)
        play.change(phase=f"{play.now.power.id}-{self.stage}")

    def run(self, play: Play) -> None:
        power = play.now.power
        self.name_phase(play)
        play.log(f"Round {play.state.turn}, {power.title}: {terms.STAGES[self.stage].lower()}", kind="phase")
        first = raids.launch(play) if self.stage == terms.COMBAT else []
        play.then(*first, Act(side=power.side, waits=self.waits))


class Act(Decision[Situation], frozen=True, kw_only=True, tag="act"):
    """A phase. One with nothing to decide passes unasked, unless it `waits`, as a scenario's first does."""

    waits: bool = False

    def automatic(self, now: Situation) -> Action | None:
        if self.waits:
            return None
        if now.stage == terms.COMBAT:
            fights = rounds.choices(now).lit
            unopposed = (target.action for space, target in fights.items() if not now.is_defended(space))
            return next(unopposed, None) if fights else EndPhase()
        idle = not now.has_capital(now.power) if now.stage == terms.PURCHASE else not _waiting(now)
        return EndPhase() if idle and not (now.attacking and rounds.pending(now)) else None

    def refusal(self, now: Situation, action: Action) -> Refusal | None:
        match action:
            case EndPhase():
                if now.stage == terms.COMBAT and (waiting := rounds.pending(now)):
                    return refuse(f"The battle for {now.name(waiting[0])} is still to be fought", "AA-CBT-1")
                return None
            case march.Move(pieces, path, raid):
                return legality.refusal(now, [now.pieces[id] for id in pieces], path, raid=raid)
            case mines.Lay() | homing.FlyHome():
                return action.refusal(now)
            case economy.Place(pieces, space):
                return economy.placement_refusal(now, [now.pieces[id] for id in pieces], space)
            case economy.Buy() if now.stage == terms.PURCHASE:
                return action.refusal(now)
            case rounds.Fight(space) if now.stage == terms.COMBAT:
                return rounds.order_refusal(now, space)
        return refuse(f"That is not done in {terms.STAGES[now.stage].lower()}", "AA-SEQ-2")

    def prompt(self, now: Situation) -> Prompt:
        name = terms.STAGES[now.stage].lower()
        title, reminders = f"{now.power.title}: {name}", _reminders(now)
        regrets = ". ".join(reminder.text for reminder in reminders if reminder.tone == "bad")
        end = Offer(f"End {name}", EndPhase(), warning=regrets, role="main")
        if now.stage == terms.PURCHASE:
            text = f"{now.cash(now.power)} IPC left to spend. What you buy is placed at the end of this turn."
            sales = economy.purchase_offers(now)
            return Prompt(self.side, title, text, (end, *sales), reminders=reminders, focus=now.power.capital)
        if now.stage == terms.COMBAT:
            return self._battles(now, title, end)
        offers = (end, *economy.placement_offers(now))
        if home := homing.offers(now, now.forces, "Fly all aircraft home"):
            # The button that moves the game on must not be the one that loses them.
            offers = (replace(home[0], role="main"), replace(end, role="choice"))
            reminders = (Reminder(f"Flying home takes {home[0].detail}", tone="plain"), *reminders)
        waiting, focus = ids_of(_waiting(now)), now.power.capital if now.stage == terms.PLACEMENT else None
        return Prompt(self.side, title, _TEXTS[now.stage], offers, reminders=reminders, waiting=waiting, focus=focus)

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, PhaseAction):
            # A phase in which the player has acted is theirs to end, except when the last battle is over.
            play.then(replace(self, waits=play.now.stage != terms.COMBAT))
            action.perform(play)
        else:
            _end_phase(play)

    def _battles(self, now: Situation, title: str, end: Offer) -> Prompt:
        choices = rounds.choices(now)
        if not choices.lit:
            return Prompt(self.side, title, "No battle is left to fight.", (end,))
        first, *later = choices.lit
        main = Offer(f"Fight for {now.name(first)}", choices.lit[first].action, role="main")
        others = (Offer(f"Fight for {now.name(s)}", choices.lit[s].action, group="Or first") for s in later)
        text = "Click the battle to fight next." if later else "One battle is left."
        return Prompt(self.side, title, text, (main, *others), choices, preview.worksheet(now, first), focus=first)


def _waiting(now: Situation) -> list[Piece]:
    stock = mines.ready(now)
    if now.stage == terms.PLACEMENT:
        return economy.unplaced(now) + stock
    return [piece for piece in now.forces if piece in stock or not legality.held_back(now, piece)]


def _reminders(now: Situation) -> tuple[Reminder, ...]:
    """Those in a bad tone must be accepted before the phase ends."""
    found = []
    if now.stage == terms.PURCHASE and (extra := economy.surplus(now)):
        found.append(Reminder(f"Your factories have no room for {extra} of these units (AA-ECO-2)", tone="bad"))
    if now.attacking:
        if idle := march.idle_sailings(now):
            text = f"In no battle or landing, and so to be called back: {now.listed(idle)} (AA-MOV-3)"
            found.append(Reminder(text, idle[0].space, "bad"))
        beaches = [space for space in range(now.map.count) if transports.bound_for(now, space)]
        found += [Reminder(f"Attack on {now.name(s)}", s, "plain") for s in sorted({*rounds.pending(now), *beaches})]
    if now.stage == terms.NON_COMBAT:
        for space, planes in sorted(grouped(aircraft.stranded(now), where).items()):
            text = f"{now.listed(planes)} cannot land in {now.name(space)}: fly on, or be lost (AA-AIR-2)"
            found.append(Reminder(text, space, "bad"))
    found += mines.reminders(now)
    if now.stage == terms.PLACEMENT and (left := economy.unplaced(now)):
        found.append(Reminder(f"Lost unless placed: {now.listed(left)} (AA-ECO-3)", tone="bad"))
    return tuple(found)


def _end_phase(play: Play) -> None:
    stage, order = play.now.stage, list(terms.STAGES)
    if stage == terms.PURCHASE:
        economy.deliver(play)
    elif stage == terms.COMBAT_MOVEMENT:
        march.call_back(play, march.idle_sailings(play.now))
    elif stage == terms.NON_COMBAT:
        aircraft.land_all(play)
    if stage == terms.PLACEMENT:
        _end_turn(play)
    else:
        play.then(Begin(stage=order[order.index(stage) + 1]))


def _end_turn(play: Play) -> None:
    economy.close_accounts(play)
    play.forget(terms.TURN)
    play.put(*(replace(piece, trail=()) for piece in play.state.pieces.values() if piece.trail))
    now = play.now
    later = now.setup.powers[now.facts.numbers[now.power.id] :]
    if not later and (won := victory.decided(now)):
        play.set(terms.WINNER, won[0])
        play.set(terms.WON_BY, won[1])
        play.log(victory.outcome(play.now).headline, kind="phase")
        return
    if not later:
        play.change(turn=play.state.turn + 1)
    begin_turn(play, (later or now.setup.powers)[0])


def deciding(now: Situation) -> str:
    """Allies who defend together are led by the one with the most units at stake, and of equals the first to play."""
    step = pending(now.state)
    at_stake = []
    if isinstance(step, Losses):
        at_stake = [now.pieces[id] for id in step.pool]
    elif isinstance(step, SlipAway):
        at_stake = submarines(now, defenders(now, step.space))
    units = Counter(now.nation(piece).id for piece in at_stake)
    if not units and step.side == now.power.side:
        return role_of(step.side, now.power.id)
    allies = (power.id for power in now.setup.powers if power.side == step.side)
    return role_of(step.side, max(allies, key=units.__getitem__))
