"""The area game's phases, one decision at a time."""

from efsdesk.board import Space
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, Strategy, reach, taken, usable
from efsdesk.opponent.area import logistics, offensive
from efsdesk.opponent.area.budget import Budget
from efsdesk.opponent.area.estimates import (
    FAR,
    Front,
    chance_of,
    to_front,
)
from efsdesk.opponent.area.minelaying import mine_a_border
from efsdesk.rules.area import economy, terms
from efsdesk.rules.area.battle import combatants
from efsdesk.rules.area.battle.retreat import Retreat
from efsdesk.rules.area.battle.rounds import PressOn
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.sequence import Act
from efsdesk.rules.area.situation import Situation

_HOPELESS = 0.25


class AreaEasy(Strategy[Situation]):
    """The easy level, on which `Campaign` builds. Each unit is thought about once in a phase."""

    def decide(self, now: Situation, prompt: Prompt) -> Advice | None:
        step = now.state.steps[-1]
        if isinstance(step, PressOn):
            return _break_off(now, prompt, step.space)
        if not isinstance(step, Act) or now.stage == terms.COMBAT:
            return None
        if now.stage == terms.PURCHASE:
            return self._purchase(now)
        return self._attack(now, prompt) if now.attacking else self._tidy(now, prompt)

    def begin_phase(self, now: Situation, side: str) -> None:
        self._settled: set[str] = set()
        self._attacks: list[offensive.Attack] | None = None
        self._placements: list[Advice] = []

    def _front(self, now: Situation) -> Front:
        return to_front(now)

    def _purchase(self, now: Situation) -> Advice | None:
        return Budget(now).purchase()

    def _plan_attacks(self, now: Situation, pieces: list[Piece]) -> list[offensive.Attack]:
        return offensive.Offensive(now).plan(pieces)

    def _site(self, now: Situation, piece: Piece) -> Space | None:
        return logistics.neediest_site(now, piece, self._front(now))

    def _lay_mine(self, now: Situation, mine: Piece) -> Advice | None:
        return mine_a_border(now, mine)

    def _regroup(self, now: Situation, piece: Piece) -> Advice | None:
        return logistics.regroup(now, piece, self._front(now), logistics.cover)

    def _attack(self, now: Situation, prompt: Prompt) -> Advice | None:
        if self._attacks is None:
            self._attacks = self._plan_attacks(now, now.on_map(prompt.waiting))
        for attack in self._attacks:
            force = [now.pieces[p.id] for p in attack.force if p.id not in self._settled and p.id in prompt.waiting]
            if advice := self._send(now, attack, force):
                return advice
        return None

    def _send(self, now: Situation, attack: offensive.Attack, force: list[Piece]) -> Advice | None:
        """The next group of like units."""
        for first in force:
            group = [p for p in force if p.space == first.space and now.type(p) is now.type(first)]
            self._settled.update(piece.id for piece in group)
            force = [piece for piece in force if piece not in group]
            while group and attack.space not in (lit := reach(now, group, ROUND)):
                group.pop()
            if group:
                reason = f"{now.listed(group).capitalize()} to {now.name(attack.space)}: about {attack.odds:.0%} to win"
                return Advice(lit[attack.space].action, reason)
        return None

    def _tidy(self, now: Situation, prompt: Prompt) -> Advice | None:
        """Troops choose before the craft that might carry them, and those nearest the front first."""
        front, pieces = self._front(now), [now.pieces[id] for id in prompt.waiting if id not in self._settled]
        pieces.sort(key=lambda piece: (now.kind(piece) != "land", front.get(piece.space or 0, FAR)))
        if advice := self._place(now, [piece for piece in pieces if piece.space is None]):
            return advice
        for piece in now.on_map(ids_of(pieces)):
            if now.kind(piece) == "mine" and (advice := self._lay_mine(now, piece)):
                return advice
            self._settled.add(piece.id)
            if now.stage == terms.NON_COMBAT and (advice := self._regroup(now, piece)):
                return advice
        return None

    def _place(self, now: Situation, new: list[Piece]) -> Advice | None:
        def still_open(advice: Advice) -> bool:
            order = advice.action.summary
            return not economy.placement_refusal(now, [now.pieces[id] for id in order.pieces], order.spaces[0])

        if not new:
            return None
        self._placements = list(filter(still_open, self._placements)) or logistics.placements(now, new, self._site)
        return self._placements[0] if self._placements else None


def _break_off(now: Situation, prompt: Prompt, space: int) -> Advice | None:
    odds = chance_of(now, combatants.attackers(now, space), combatants.defenders(now, space))
    ways = usable(prompt.offers, Retreat)
    return taken(ways[0], f"only about {odds:.0%} to win") if ways and odds < _HOPELESS else None
