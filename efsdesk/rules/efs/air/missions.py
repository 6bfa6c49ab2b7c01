"""Sending aircraft, face down, on close air support and interdiction (AIR-5, AIR-6)."""

from collections.abc import Iterable

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, first_of, refuse
from efsdesk.engine.answers import Confirm
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, Step
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command
from efsdesk.rules.efs.air.aircraft import AIR_COMBAT, CAS, INTERDICT, aircraft, rating
from efsdesk.rules.efs.air.battle import SENT, Reveal, missions_layer
from efsdesk.rules.efs.combat.model import attacks_by_hex, defender_hexes
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.standing_choices import standing_choice
from efsdesk.rules.efs.terms import AXIS, READY, SOVIET, foe
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.standing_choices import ASK

MOST_IN_A_HEX = 3
FULL = refuse(f"At most {MOST_IN_A_HEX} aircraft go to one hex", "AIR-5")


def missions(side: str, task: str) -> list[Step[Situation]]:
    """AIR-5: the phasing player commits first, face down, and the opponent answers."""
    return [Sortie(side=side, task=task), Sortie(side=foe(side), task=task), Reveal(side=side, task=task)]


class Interdiction(StageRules):
    def begin(self, play: Play) -> None:
        play.then(*missions(AXIS, INTERDICT))


class Send(Action, frozen=True):
    piece: str
    space: Space


class Recall(Action, frozen=True):
    piece: str


class Sortie(Decision[Situation], frozen=True, kw_only=True, tag="sortie"):
    """One side commits its aircraft. They stay in the Ready box, with a secret target, until all are shown."""

    task: str

    def moot(self, now: Situation) -> bool:
        able = [piece for piece in aircraft(now, READY, self.side) if not self._unfit(now, piece)]
        if self.task == INTERDICT and self.side == AXIS:
            able = [piece for piece in able if rating(now, piece, INTERDICT)]
        sites = (space for space in self._hexes(now) if not self._closed(now, space))
        return not (able and any(self._asks(now, space) for space in sites))

    def automatic(self, now: Situation) -> Action | None:
        return None

    def refusal(self, now: Situation, action: Action) -> Refusal | None:
        """A mission is judged by its own hex: listing every answer would go over the whole map for each aircraft."""
        if not isinstance(action, Send):
            return None if isinstance(action, Confirm) else super().refusal(now, action)
        return self._grounded(now, now.pieces[action.piece]) or self._no_room(now, action.space)

    def prompt(self, now: Situation) -> Prompt:
        ready, task = aircraft(now, READY, self.side), "CAS" if self.task == CAS else "interdiction"
        go = "Fly the missions" if now.layer(missions_layer(self.side)) else "Fly no mission"
        offers = [Offer(go, Confirm(), role="main")]
        for piece in ready:
            if (space := target_of(now, piece)) is not None:
                label = f"Recall {now.name(piece)} from {now.board.title(space)}"
                offers.append(Offer(label, Recall(piece.id), group="Sent"))
            elif isinstance(targets := self.targets(now, piece), Sites):
                detail = f"Air combat {rating(now, piece, AIR_COMBAT)}, {task} {rating(now, piece, self.task)}"
                offers.append(Offer(f"Send {now.name(piece)}", targets=targets, detail=detail, group="Ready aircraft"))
        interdiction = "Interdiction" if self.side == AXIS else "Opposing interdiction"
        title = "Close air support" if self.task == CAS else interdiction
        waiting = tuple(p.id for p in ready if not self._grounded(now, p))
        text = f"Send up to {MOST_IN_A_HEX} aircraft to a hex, face down, or none."
        return Prompt(self.side, title, text, tuple(offers), waiting=waiting)

    def targets(self, now: Situation, piece: Piece) -> Sites | Refusal:
        if refusal := self._grounded(now, piece):
            return refusal

        def judge(space: Space) -> Target | Refusal:
            return self._no_room(now, space) or Target(Send(piece.id, space), style="air")

        def tip(space: Space) -> Tip:
            theirs = _sent(now, foe(self.side), space)
            lines = [f"{counted(theirs, 'enemy air unit')} there, face down"] if theirs else []
            if self.task == INTERDICT:
                lines.append("Covers this hex and the six around it (AIR-15)")
            return Tip(f"Send {now.name(piece)} to {now.board.title(space)}", tuple(lines))

        return Sites("Choose the mission hex", self._hexes(now), judge, tip)

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, Send):
            self.send(play, action)
        elif isinstance(action, Recall):
            self._count(play, int(play.uncover(SENT + action.piece)), -1)
        else:
            return
        play.then(self)

    def send(self, play: Play, mission: Send) -> None:
        play.hide(SENT + mission.piece, str(mission.space), self.side)
        self._count(play, mission.space, 1)

    def _count(self, play: Play, space: Space, change: int) -> None:
        play.paint(missions_layer(self.side), {space: _sent(play.now, self.side, space) + change or None})

    def _hexes(self, now: Situation) -> Iterable[Space]:
        if self.task == CAS:
            return defender_hexes(now)
        return now.grid.spaces if self.side == AXIS else sorted(now.layer(missions_layer(AXIS)))

    def _grounded(self, now: Situation, piece: Piece) -> Refusal | None:
        if piece.side != self.side:
            return refuse(f"The {self.side.capitalize()} player is sending aircraft now", "AIR-5")
        if piece.box != READY:
            return refuse("Only a Ready air unit can fly", "AIR-1")
        if target_of(now, piece) is not None:
            return refuse("It has been sent already. Recall it to change its mission", "AIR-1")
        return self._unfit(now, piece)

    def _unfit(self, now: Situation, piece: Piece) -> Refusal | None:
        if self.task == INTERDICT and self.side == SOVIET and now.profile(piece).air != "fighter":
            return refuse("Only fighters oppose interdiction", "AIR-6")
        return None

    def _closed(self, now: Situation, space: Space) -> Refusal | None:
        if self.task == INTERDICT:
            answered = self.side == AXIS or space in now.layer(missions_layer(AXIS))
            return None if answered else refuse("Soviet fighters go only where the Axis has sent aircraft", "AIR-6")
        attack = attacks_by_hex(now).get(space)
        if attack is None:
            return refuse("Close air support goes to a defender hex", "AIR-6")
        if hq := first_of(command.paralysed(now, hex, self.side) for hex in attack.hexes):
            return refuse(f"{now.name(hq)} is non-op, so there is no Soviet CAS here", "HQ-5")
        return None

    def _no_room(self, now: Situation, space: Space) -> Refusal | None:
        full = FULL if _sent(now, self.side, space) >= MOST_IN_A_HEX else None
        return self._closed(now, space) or full

    def _asks(self, now: Situation, space: Space) -> bool:
        if self.task == INTERDICT:
            return standing_choice(now, self.side, "interdiction") == ASK
        return attacks_by_hex(now)[space].asks(now, self.side, "air")


def _sent(now: Situation, side: str, space: Space) -> int:
    return int(now.layer(missions_layer(side)).get(space, 0))


def target_of(now: Situation, piece: Piece) -> Space | None:
    """Known only to its own side."""
    secret = now.state.secrets.get(SENT + piece.id)
    return int(secret.value) if secret else None
