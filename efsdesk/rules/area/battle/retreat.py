"""Leaving a battle: the attacker's retreat, and either side's submarines."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Decline
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.area import mines, terms
from efsdesk.rules.area.battle.combatants import attackers, defenders, submarines
from efsdesk.rules.area.forces import advance, riders
from efsdesk.rules.area.situation import Play, Situation


class Retreat(Action, frozen=True):
    """With only aircraft left there is nowhere to go, and the attack is broken off."""

    to: Space | None = None


class Withdraw(Action, frozen=True):
    """Submarines leave a battle."""

    pieces: tuple[str, ...]
    to: Space


def offers(now: Situation, space: Space) -> list[Offer]:
    force = attackers(now, space)
    surface = [piece for piece in force if now.kind(piece) != "air"]
    if not surface:
        return [Offer("Break off", Retreat(), detail="The aircraft land in non-combat movement (AA-CBT-6)")]
    came_from = sorted({piece.trail[-2] for piece in surface if len(piece.trail) > 1})
    safe, found = [area for area in came_from if _may_retreat(now, area)], []
    for area in safe:
        warning = mines.warning(now, surface, (space, area))
        found.append(Offer(f"Retreat to {now.name(area)}", Retreat(area), warning=warning))
    boats = submarines(now, force)
    if 0 < len(boats) < len(force):
        for area in safe:
            found.append(Offer(f"Withdraw submarines to {now.name(area)}", Withdraw(ids_of(boats), area)))
    return found


def _may_retreat(now: Situation, to: Space) -> bool:
    """AA-CBT-5: it must be friendly or clear sea, and not a sea zone fought over this turn."""
    if now.is_hostile(to):
        return False
    return not (now.is_sea(to) and to in now.layer(terms.FOUGHT))


def fall_back(play: Play, space: Space, to: Space | None) -> None:
    """Aircraft stay overhead, and fly home with the range that they have left."""
    now = play.now
    force = attackers(now, space)
    play.mark(ids_of(force), terms.RETREATED)
    if to is None:
        play.log(f"{now.power.title} breaks off the attack on {now.name(space)}", "AA-CBT-6", space=space)
        return
    play.log(f"{now.power.title} retreats from {now.name(space)} to {now.name(to)}", "AA-CBT-5", space=to)
    surface = ids_of(piece for piece in force if now.kind(piece) != "air")
    play.put(*(rider.noted({terms.BEACH: None}) for rider in riders(now, force)))
    advance(play, play.now.on_map(surface), to)
    play.then(mines.Sweep(pieces=surface))


def withdraw(play: Play, boats: Sequence[Piece], to: Space, clause: str) -> None:
    play.log(f"Withdrawn to {play.now.name(to)}: {play.now.listed(boats)}", clause, space=to)
    advance(play, [piece.marked(terms.RETREATED) for piece in boats], to)


class SlipAway(Decision[Situation], frozen=True, kw_only=True, tag="slip-away"):
    """Defending submarines may leave, once the attacker has chosen to fight on."""

    space: Space

    def moot(self, now: Situation) -> bool:
        return not (submarines(now, defenders(now, self.space)) and self._havens(now))

    def prompt(self, now: Situation) -> Prompt:
        boats = ids_of(submarines(now, defenders(now, self.space)))
        ways = (Offer(f"Withdraw to {now.name(zone)}", Withdraw(boats, zone)) for zone in self._havens(now))
        title = f"{terms.SIDES[self.side]}: submarines in {now.name(self.space)}"
        stay = Offer("Stay and fight", Decline(), role="main")
        text = "The attacker fights on. Your submarines may withdraw (AA-SUB-3)."
        return Prompt(self.side, title, text, (stay, *ways), focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, Withdraw):
            withdraw(play, play.now.on_map(action.pieces), action.to, "AA-SUB-3")

    def _havens(self, now: Situation) -> list[Space]:
        def open_to_them(zone: Space) -> bool:
            return all(now.side_in(land) == self.side for canal in now.canals(self.space, zone) for land in canal.needs)

        near = (zone for zone in now.map.neighbours(self.space) if now.is_sea(zone) and open_to_them(zone))
        return [zone for zone in near if not now.friends(zone) and zone not in now.layer(terms.FOUGHT)]
