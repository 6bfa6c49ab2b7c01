"""Ports: their capacity, and demolition (EUP-1, EUP-2, EU-DMG-3, EU-DMG-4). Rebuilding is in projects.py."""

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Decline, Roll
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.steps import Decision
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import ALLIED, AXIS, DESTROYED, GARRISONED, PORT_HITS


def full_capacity(now: Situation, space: Space) -> int:
    port = now.port(space)
    return port.capacity if port else 0


def hits(now: Situation, space: Space) -> int:
    return min(now.count(PORT_HITS, space), full_capacity(now, space))


def destroyed(now: Situation, space: Space) -> bool:
    return space in now.layer(DESTROYED) and bool(now.port(space))


def working(now: Situation, space: Space) -> bool:
    return hits(now, space) < full_capacity(now, space) and not destroyed(now, space)


def closed(now: Situation, space: Space) -> Refusal | None:
    """Why no supply, unit or resource point can come in through this hex. One with no port is never closed."""
    if destroyed(now, space):
        return refuse("Its port is destroyed", "EUP-2")
    return refuse("Its port has no capacity left", "EU-DMG-3") if now.port(space) and not working(now, space) else None


def destroy(play: Play, space: Space) -> None:
    play.paint(DESTROYED, {space: terms.YES})
    play.paint(PORT_HITS, {space: full_capacity(play.now, space) or None})


def note_garrisons(play: Play) -> None:
    """At the start of a phase: the ports that German units hold."""
    now = play.now
    play.paint(GARRISONED, {where(p): 1 for p in now.placed(AXIS) if now.port(where(p)) and now.profile(p).german})


def taken(play: Play, side: str, space: Space) -> None:
    if side == ALLIED and space in play.now.layer(GARRISONED):
        play.paint(GARRISONED, {space: None})
        if play.now.option("port-demolition"):
            play.then(Demolish(side=AXIS, port=space))


class Demolish(Decision[Situation], frozen=True, kw_only=True, tag="demolish"):
    port: Space

    def moot(self, now: Situation) -> bool:
        return destroyed(now, self.port)

    def prompt(self, now: Situation) -> Prompt:
        title, best = now.board.title(self.port), now.charts.labor.demolition
        text = f"{title} has fallen. The Germans may try to destroy its port, and succeed on 1-{best}"
        blow = Offer("Try to demolish it", Roll(), role="main", die=6)
        offers = blow, Offer("Leave the port as it stands", Decline())
        return Prompt(self.side, "Port demolition", f"{text} (EUP-1, EU-DMG-4).", offers, focus=self.port)

    def answer(self, play: Play, action: Action) -> None:
        title = play.now.board.title(self.port)
        if isinstance(action, Decline):
            play.log(f"The port of {title} is left as it stands", "EUP-1", space=self.port)
            return
        roll = play.roll(6, "demolition", self.port)
        success = roll <= play.now.charts.labor.demolition
        if success:
            destroy(play, self.port)
        outcome = "is destroyed" if success else "is taken as it stands"
        text = f"Demolition roll {roll}: the port of {title} {outcome}"
        play.log(text, "EUP-1", "EU-DMG-4", space=self.port, kind="roll")
