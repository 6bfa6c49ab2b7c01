"""The area game played to a plan: the normal and hard levels."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach
from efsdesk.opponent.area import logistics, minelaying, shipping
from efsdesk.opponent.area.budget import WarBudget
from efsdesk.opponent.area.easy import AreaEasy
from efsdesk.opponent.area.estimates import (
    FAR,
    Front,
    ours_in,
    shores,
)
from efsdesk.opponent.area.farsight import FarsightedOffensive
from efsdesk.opponent.area.offensive import Attack
from efsdesk.opponent.area.theatre import Theatre
from efsdesk.opponent.rehearsals import Rehearsals
from efsdesk.opponent.styles import BOLD, CAREFUL, PLAIN, Style
from efsdesk.rules.area import terms
from efsdesk.rules.area.sequence import Act
from efsdesk.rules.area.situation import Situation

_COVER = 0.6
"""What a unit saves from the enemy, against its nearness to the front."""
_MATES_TRIED = (0, 1, 3, 5, 8, 12)
_A_COUNTER = 0.1
"""The cost of rehearsing its turn, against one in a hex game."""


class Campaign(AreaEasy):
    """It plays its next turn in a `ready` style, and with `rehearsals` chooses one for each turn by trying them."""

    def __init__(self, ready: Style | None = None, rehearsals: Rehearsals | None = None) -> None:
        self._ready, self._rehearsals = ready, rehearsals
        self._style, self._turn = PLAIN, (0, "")

    def decide(self, now: Situation, prompt: Prompt) -> Advice | None:
        turn, rehearsals = (now.state.turn, now.power.id), self._rehearsals
        if turn != self._turn and isinstance(now.state.steps[-1], Act):
            self._turn, self._style, self._ready = turn, self._ready or PLAIN, None
            if rehearsals and (count := rehearsals.affordable(now, now.setup.victory.last_round, _A_COUNTER)):
                self._style = rehearsals.best(now, prompt.side, (PLAIN, BOLD, CAREFUL), count)
        return super().decide(now, prompt)

    def begin_phase(self, now: Situation, side: str) -> None:
        super().begin_phase(now, side)
        self._known: Theatre | None = None
        self._lifts: dict[str, shipping.Lift] = {}
        self._purchases: dict[int, Advice] = {}

    def _theatre(self, now: Situation) -> Theatre:
        self._known = self._known or Theatre(now, self._style)
        return self._known

    def _front(self, now: Situation) -> Front:
        return self._theatre(now).front

    def _purchase(self, now: Situation) -> Advice | None:
        """A purchase that is not in the plan leaves other cash, and so makes a new plan."""
        cash = now.cash(now.power)
        if cash not in self._purchases:
            self._purchases = WarBudget(now, self._theatre(now)).purchases()
        return self._purchases.get(cash)

    def _plan_attacks(self, now: Situation, pieces: list[Piece]) -> list[Attack]:
        offensive = FarsightedOffensive(now, self._theatre(now))
        attacks = offensive.plan(pieces)
        self._lifts = offensive.lifts
        return attacks

    def _send(self, now: Situation, attack: Attack, force: list[Piece]) -> Advice | None:
        """All board before any transport sails, since the referee chooses the berths."""
        seaborne = [piece for piece in force if piece.id in self._lifts]
        for piece in sorted(seaborne, key=lambda piece: now.vessel(piece) is not None):
            lift, ship = self._lifts[piece.id], now.vessel(piece)
            party = [p for p in seaborne if now.vessel(p) == ship and (ship or self._lifts[p.id] is lift)]
            if advice := shipping.assault(now, lift, party, attack.space, f"about {attack.odds:.0%} to win"):
                return advice
        self._settled.update(ids_of(seaborne))
        return super()._send(now, attack, [piece for piece in force if piece.id not in self._lifts])

    def _tidy(self, now: Situation, prompt: Prompt) -> Advice | None:
        """Transports choose first, since troops that have moved cannot board."""
        if now.stage == terms.NON_COMBAT:
            for ship in shipping.own_transports(now):
                if ship.id not in self._settled and (advice := shipping.ferry(now, self._theatre(now), ship)):
                    return advice
                self._settled.add(ship.id)
        return super()._tidy(now, prompt)

    def _regroup(self, now: Situation, piece: Piece) -> Advice | None:
        if now.kind(piece) == "sea":
            return shipping.escort(now, self._theatre(now), piece)
        if now.vessel(piece) and now.kind(piece) != "air":
            return None
        if self._theatre(now).rounds_left or now.kind(piece) != "land":
            return logistics.regroup(now, piece, self._front(now), self._cover)
        # No attack is left to march toward.
        return logistics.regroup(now, piece, {}, self._cover)

    def _cover(self, now: Situation, piece: Piece, space: Space, others: Sequence[Piece]) -> float:
        """Its share in what the best number would save, since one by itself may make no difference."""
        theatre = self._theatre(now)
        bare = theatre.exposure(space, others)
        near = (p for shore in shores(now, space) for p in now.of_kind(now.own(shore), "land"))
        mates = [p for p in near if p != piece and p.id not in self._settled and not p.trail] if bare else []
        parties = ([piece, *mates[:n]] for n in _MATES_TRIED if n <= len(mates))
        saved = max((bare - theatre.exposure(space, [*others, *party])) / len(party) for party in parties)
        return _COVER / self._style.haste * saved

    def _lay_mine(self, now: Situation, mine: Piece) -> Advice | None:
        return minelaying.mine_a_beach(now, self._theatre(now), mine) or super()._lay_mine(now, mine)

    def _site(self, now: Situation, piece: Piece) -> Space | None:
        theatre, lit = self._theatre(now), reach(now, [piece])

        def slip_cost(zone: Space) -> float:
            fleet = [*ours_in(now, zone), piece]
            has_troops = any(shore not in theatre.overland for shore in shores(now, zone))
            return theatre.to_beach.get(zone, FAR) + 5 * theatre.sea_peril(zone, fleet) + (0 if has_troops else 10)

        if now.kind(piece) == "sea":
            return min(lit, key=slip_cost, default=None)
        if now.kind(piece) == "mine" and any(minelaying.urgency(now, theatre, space) for space in lit):
            return max(lit, key=lambda space: minelaying.urgency(now, theatre, space))
        return super()._site(now, piece)
