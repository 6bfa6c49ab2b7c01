"""The Engineering phase (SEQ-5, FORT-4). Special units add their own work to it."""

from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Reminder, Sites
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.cover import intact_lines
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import AXIS
from efsdesk.rules.efs.turn import conversion
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.efs.victory import note_objectives_supplied


class Engineering(StageRules):
    def begin(self, play: Play) -> None:
        now = play.now
        if self.side != AXIS:
            return
        for space in sorted(
            intact_lines(now) & {where(piece) for piece in now.placed(AXIS) if now.profile(piece).sapper}
        ):
            play.paint(terms.BREACHED, {space: "destroyed"})
            play.log(f"The fortified line in {now.board.title(space)} is destroyed", "FORT-4", space=space)

    def idle(self, now: Situation) -> bool:
        return self._convertible(now) is None

    def prompt(self, now: Situation) -> Prompt:
        sites = self._convertible(now)
        if sites is None:
            return Prompt(self.side, now.phase.title, "Choose work in the panel, or end the phase.")
        first = next(iter(sites.lit))
        left = counted(conversion.points_left(now, now.sheet(first)), "rail conversion point")
        return Prompt(
            self.side,
            now.phase.title,
            "Click a lit hex to convert the railway up to it. Convert first: other work ends it.",
            offers=(Offer("Convert rail", targets=sites),),
            targets=sites,
            reminders=(Reminder(f"{left} will lapse (RAIL-6)", first),),
        )

    def end(self, play: Play) -> None:
        own = (piece.id for piece in play.now.placed(self.side))
        play.unmark(own, terms.OVERRUN, terms.DO_NOT_MOVE)
        if self.side == AXIS:
            note_objectives_supplied(play)

    def _convertible(self, now: Situation) -> Sites | None:
        sites = conversion.sites(now, self.side)
        return sites if isinstance(sites, Sites) and sites.lit else None
