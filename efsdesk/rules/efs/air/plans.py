"""Close air support that the attacker plans in secret while declaring. It is sent when AIR-5 asks for it."""

from collections.abc import Iterator

from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.efs.air.aircraft import AIR_COMBAT, CAS, aircraft, rating
from efsdesk.rules.efs.air.missions import FULL, MOST_IN_A_HEX, Send, Sortie
from efsdesk.rules.efs.combat.model import Attack, attacks
from efsdesk.rules.efs.combat.odds import figures_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.standing_choices import AIR
from efsdesk.rules.efs.terms import READY

_PLAN = "air-plan"


@cached
def planned(now: Situation) -> dict[int, list[Piece]]:
    """Each attack's aircraft. A standing choice spreads the others over those attacks that have no plan."""
    side, secrets = now.phase.part, now.state.secrets
    free = {piece.id: piece for piece in aircraft(now, READY, side)}
    found: dict[int, list[Piece]] = {number: [] for number in attacks(now)}
    unplanned = []
    for number, attack in attacks(now).items():
        if plan := secrets.get(attack.track(_PLAN)):
            found[number] = [free.pop(id) for id in plan.value.split(",") if id in free]
        else:
            unplanned.append(attack)
    if AIR.of(now, side) == "spread":
        bombers = sorted(free.values(), key=lambda piece: -rating(now, piece, CAS))
        needy = sorted((a for a in unplanned if a.attackers), key=lambda attack: _odds(now, attack))
        for attack in needy * MOST_IN_A_HEX:
            if bombers and rating(now, bombers[0], CAS) and not _grounded(now, attack, bombers[0]):
                found[attack.number].append(bombers.pop(0))
    return found


def offers(now: Situation, attack: Attack) -> Iterator[Offer]:
    plans = planned(now)
    flying = plans[attack.number]
    for piece in sorted(aircraft(now, READY, attack.side), key=lambda piece: -rating(now, piece, CAS)):
        label = f"{now.name(piece)}: CAS {rating(now, piece, CAS)}, air combat {rating(now, piece, AIR_COMBAT)}"
        for other in attacks(now).values():
            if other is not attack and piece in plans[other.number]:
                label += f", now at {other.title(now)}"
        refusal = None
        if piece not in flying:
            refusal = FULL if len(flying) >= MOST_IN_A_HEX else _grounded(now, attack, piece)
        yield Offer(label, PlanAir(attack.number, piece.id), refusal=refusal, checked=piece in flying)


def send_planned(play: Play) -> None:
    now = play.now
    sortie = Sortie(side=now.phase.part, task=CAS)
    for number, pieces in planned(now).items():
        for piece in pieces:
            mission = Send(piece.id, attacks(now)[number].hexes[0])
            if sortie.refusal(play.now, mission) is None:
                sortie.send(play, mission)


def _grounded(now: Situation, attack: Attack, piece: Piece) -> Refusal | None:
    return Sortie(side=attack.side, task=CAS).refusal(now, Send(piece.id, attack.hexes[0]))


def _odds(now: Situation, attack: Attack) -> float:
    figures = figures_of(now, attack.unsupported)
    return figures.attack / max(1, figures.defense)


class PlanAir(PhaseAction[Situation], frozen=True):
    """Add an air unit to an attack, or take it off. The field is not `piece`, which the history would show."""

    attack: int
    aircraft: str

    def perform(self, play: Play) -> None:
        now = play.now
        # Every plan is written down, so that a standing choice does not deal the others out anew.
        for number, pieces in planned(now).items():
            ids = [piece.id for piece in pieces if piece.id != self.aircraft]
            if number == self.attack and len(ids) == len(pieces):
                ids.append(self.aircraft)
            if pieces or ids:
                attack = attacks(now)[number]
                play.hide(attack.track(_PLAN), ",".join(ids), attack.side)
