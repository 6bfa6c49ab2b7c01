"""Fortified-region machine-gun units (URM-2 to URM-6, SPC-9, REPL-6). `cups.py` has URM-1."""

from collections.abc import Iterable, Iterator

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.display import Symbol, Tray
from efsdesk.engine.prompts import Offer, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Word
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Added, Announcement, Boxed, Entered, Leaving, Revealed
from efsdesk.rules.efs.boxes import enter, to_box
from efsdesk.rules.efs.combat.cover import intact_lines
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.show.faces import counter
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special import cups
from efsdesk.rules.efs.special.base import Special, report
from efsdesk.rules.efs.supply import unsupplied_hex
from efsdesk.rules.efs.terms import AXIS, SOVIET
from efsdesk.rules.efs.turn.replacements import unaffordable
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.terrain import Quality

_RULEBOOK = """
# Fortified-region machine-gun units (UR/MG)
URM-2 (sourced) UR/MG units come from the set-up, from reinforcements, or for type I replacement points in the
    Replacement Phase.
URM-3 (sourced) A bought unit goes to a friendly city, major city or Soviet fortification hex in General Supply.
URM-4 (sourced) It cannot go to a hex that has a UR/MG unit, nor into an enemy ZOC. ZOCs do not reach into major cities.
URM-5 (sourced, reading) Two things reveal it: a combat that it is part of, and its first move. Its MA is public before
    that. Reading: it is revealed before it leaves its hex, so a blank one does nothing on the way.
    Note: An HQ's point that activated a blank one is spent.
URM-6 (sourced) One revealed as 0-0-0 leaves the map and goes back into the cup.
SPC-9 (sourced) An eliminated UR/MG unit always goes back in the cup.
"""
_ART = Symbol(solid="M -17,10 -17,0 -10,-9 10,-9 17,0 17,10 Z", cut="R -9,-2 18,4.5 1")

CUP = "cup"


def _sites(now: Situation, piece: Piece) -> Sites:
    cities = now.terrain.hexes(Quality.CITY)
    places = {space for space in (*cities, *now.works(SOVIET), *intact_lines(now)) if now.owner(space) != AXIS}

    def bars(space: Space) -> Iterator[Refusal]:
        if space not in places:
            yield refuse("It goes to a friendly city or a Soviet fortification", "URM-3")
        if any(now.unit(other).type == "ur-mg" for other in now.at(space)):
            yield refuse(f"{now.board.title(space)} has a UR/MG unit", "URM-4")
        if space in now.zoc(AXIS):
            yield refuse(f"{now.board.title(space)} is in an enemy ZOC", "URM-4")

    def judge(space: Space) -> Target | Refusal:
        return together(bars(space)) or unsupplied_hex(now, SOVIET, space, "URM-3") or Target(BuyUrMg(piece.id, space))

    def tip(space: Space) -> Tip:
        return Tip(f"Place a UR/MG unit in {now.board.title(space)}", ("For 1 type I point (URM-2)",))

    return Sites("Choose a lit hex", places, judge, tip)


class BuyUrMg(PhaseAction[Situation], frozen=True):
    piece: str
    space: Space

    def perform(self, play: Play) -> None:
        play.add(f"{SOVIET}.type-i", -1)
        play.log(f"A UR/MG unit is bought for {play.now.board.title(self.space)}", "URM-2", "REPL-6", space=self.space)
        enter(play, self.piece, [self.space], "placed")


class UrMg(Special):
    rulebook = _RULEBOOK
    kinds = {
        "ur-mg": Profile(
            "UR/MG unit", "ur-mg", art=_ART, from_cup=True, stack=2, printed=cups.IN_THE_CUP, graves=((CUP, "SPC-9"),)
        )
    }
    words = {"ur-mg": Word("UR/MG", side=SOVIET)}
    summary = (
        "Drawn from a cup, untried. A combat or its first move reveals it; a 0-0-0 goes back (URM-5, URM-6).",
        "Bought for a type I point, for a supplied city or fortification outside enemy ZOC (URM-2, URM-3, URM-4).",
    )
    templates = (
        template("Untried UR brigade", "soviet", "ur-mg", "brigade", "?-?-2"),
        template("Untried MG battalion", "soviet", "ur-mg", "battalion", "?-?-0"),
        template("UR/MG unit for the cup", "soviet", "ur-mg", None, cups.IN_THE_CUP),
    )
    boxes = {CUP: "the UR/MG cup"}

    def pick_up(self, now: Situation, piece: Piece) -> Sites | Refusal | None:
        if piece.box != CUP:
            return None
        return unaffordable(now, SOVIET, "type-i", "URM-2") or _sites(now, piece)

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if side == SOVIET and now.phase.kind == "replacements" and (cup := now.boxed(CUP)):
            sites, refusal = _sites(now, cup[0]), unaffordable(now, SOVIET, "type-i", "URM-2")
            if not (refusal or sites.lit):
                refusal = refuse("No hex can take one", "URM-3")
            yield Offer("Buy a UR/MG unit", targets=sites, refusal=refusal, detail="1 type I point (URM-2)")

    def on(self, play: Play, event: Announcement) -> None:
        match event:
            case Added(units):
                for unit in filter(self.claims, units):
                    if cups.waits_in_cup(unit, play.piece(unit.id)):
                        play.update(unit.id, box=CUP)
            case Leaving(ids):
                for id in ids:
                    if self.owns(play.now, id):
                        cups.reveal(play, id, "URM-5")
            case Entered(id) if self.owns(play.now, id):
                if terms.UNTRIED in play.piece(id).marks and not cups.is_dealt(play, id):
                    cups.deal(play, id)
            case Revealed(id, blank=True) if self.owns(play.now, id):
                report(play, play.piece(id), "was a blank, and goes back into the cup", "URM-6")
                to_box(play, id, CUP)
            case Boxed(id) if play.piece(id).box == CUP and self.owns(play.now, id):
                cups.return_to_cup(play, id)

    def trays(self, now: Situation) -> Iterable[Tray]:
        if cup := now.boxed(CUP):
            yield Tray("UR/MG cup", SOVIET, tuple(counter(now, piece) for piece in cup), cups.told(now, "ur-mg"))
