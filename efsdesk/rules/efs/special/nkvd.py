"""NKVD units (NKV-1 to NKV-6, TRN-8, VAR-4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, refuse
from efsdesk.engine.answers import Decline, Pick
from efsdesk.engine.display import Badge
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.wording import in_a_row
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.announcements import Announcement, Ended
from efsdesk.rules.efs.combat.model import Assault, Combat, ForcedOrder, defender_hexes
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Special, report
from efsdesk.rules.efs.special.mechanisms import ForcesOrders
from efsdesk.rules.efs.terms import AXIS, BATTLE, NO_RETREAT, SOVIET
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.terrain import Quality

_RULEBOOK = """
# NKVD
NKV-1 (sourced, reading) An NKVD unit that defends in a town, city or major city puts all units there under a No Retreat
    order. The player cannot decline or replace it. Reading: in a combat against several hexes it binds only its own.
    Note: There are no orders in an overrun. In a combat against several hexes its +1 goes with its own hex's terrain
    (DEC-4). On an R the bound units stay and lose the extra step, and the rest follow their own order.
NKV-2 (sourced) NKV-1 does not apply within Command Range of a non-op HQ.
NKV-3 (sourced, reading) The NKVD unit that gave the order takes step losses only when no other unit in the hex can.
    Reading: units in other hexes of the same combat do not count.
NKV-4 (sourced) Of several NKVD units in a hex the Soviet player names one as active. The rest are ordinary units.
NKV-5 (sourced) An NKVD unit never gives an Additional Retreat order, and outside towns, cities and major cities gives
    no order at all.
NKV-6 (sourced) NKVD in a hex give the Soviet player a favourable modifier on its surrender roll.
"""
_HQ_CANCELS = Variant(
    "VAR-4",
    "hq-cancels-nkvd",
    title="Only an HQ cancels an NKVD order",
    help="For one point. A non-op HQ no longer silences it",
    changes=("NKV-1", "NKV-2"),
    standing=("borrowed", "reading"),
    text="An NKVD unit's No Retreat order stays in force near a non-op HQ. An operational HQ in range may cancel it "
    "for one point.",
    note="From the 2021 revision. The point is one of the HQ's points for orders, and cancels the order in one hex. "
    "The defender may then give an order as usual.",
)

_ACTIVE = BATTLE + "active-nkvd"
_CANCELLED = BATTLE + "nkvd-cancelled"


def _enforcers(now: Situation, space: Space) -> list[Piece]:
    """The NKVD units that defend a town or city, the active one first."""
    if Quality.SETTLEMENT not in now.terrain.at(space):
        return []
    defenders = (piece for piece in now.troops(space, SOVIET) if terms.ROUTED not in piece.marks)
    found = [piece for piece in defenders if "nkvd" in now.unit(piece).traits]
    return sorted(found, key=lambda piece: _ACTIVE not in piece.marks)


def _silenced(now: Situation, space: Space) -> Item | None:
    """Why the NKVD units that defend a hex give no order."""
    if space in now.layer(_CANCELLED):
        return Item(f"An HQ has cancelled the NKVD order in {now.board.title(space)}", None, ("VAR-4",))
    if not _HQ_CANCELS.is_on(now) and (hq := command.paralysed(now, space)):
        silent = _enforcers(now, space)[0]
        return Item(f"{now.name(hq)} is non-op, so {now.name(silent)} gives no order", None, ("NKV-2",))
    return None


def _binds(now: Situation, space: Space) -> bool:
    return bool(_enforcers(now, space)) and _silenced(now, space) is None


class CancelOrder(Decision[Situation], frozen=True, kw_only=True, tag="cancel-nkvd-order"):
    """VAR-4."""

    space: Space

    def moot(self, now: Situation) -> bool:
        return not (_binds(now, self.space) and self._grants(now))

    def prompt(self, now: Situation) -> Prompt:
        offers = [Offer("Let it stand", Decline(), role="main")]
        for grant in self._grants(now):
            hq, detail = grant.hq.id, command.describe(now, grant)
            offers.append(Offer("Cancel the order", Pick(hq), detail=detail, piece=hq))
        text = f"The NKVD orders No Retreat in {now.board.title(self.space)}. An HQ may cancel that (VAR-4)."
        return Prompt(self.side, "NKVD", text, tuple(offers), focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        now = play.now
        for grant in self._grants(now):
            if action == Pick(grant.hq.id):
                command.pay(play, grant)
                play.paint(_CANCELLED, {self.space: 1})
                text = f"{now.name(grant.hq)} cancels the NKVD order in {now.board.title(self.space)}"
                play.log(text, "VAR-4", space=self.space)

    def _grants(self, now: Situation) -> list[command.Grant]:
        found = command.grants(now, self.space, "order")
        return found if isinstance(found, list) else []


class NameActive(Decision[Situation], frozen=True, kw_only=True, tag="name-active-nkvd"):
    """NKV-4."""

    space: Space

    def moot(self, now: Situation) -> bool:
        return len(_enforcers(now, self.space)) < 2 or not _binds(now, self.space)

    def prompt(self, now: Situation) -> Prompt:
        offers = tuple(
            Offer(now.name(piece), Pick(piece.id), group="Active NKVD unit", piece=piece.id)
            for piece in _enforcers(now, self.space)
        )
        text = f"Click the NKVD unit that gives the order in {now.board.title(self.space)} (NKV-3, NKV-4)."
        return Prompt(self.side, "NKVD", text, offers, focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        assert isinstance(action, Pick)
        play.mark([action.piece], _ACTIVE)
        report(play, play.piece(action.piece), "is the active NKVD unit", "NKV-4")


class Nkvd(ForcesOrders, Special):
    rulebook = _RULEBOOK
    variants = (_HQ_CANCELS,)
    traits = ("nkvd",)
    words = {"nkvd": Word("NKVD", side=SOVIET)}
    summary = (
        "Defending a town or city it forces No Retreat on all there, and loses steps last (NKV-1, NKV-3).",
        "Not in range of a non-op HQ (NKV-2). It never overruns, and is slower to surrender (NKV-6).",
    )
    templates = (template("NKVD regiment", "soviet", "infantry", "regiment", "1-1-5", traits=("nkvd",)),)
    steps = (CancelOrder, NameActive)

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        stack = min(1, profile.stack or 0) if unit.size in (None, "regiment") else profile.stack
        steadfast = (*profile.steadfast, Item("NKVD", None, ("NKV-6",)))
        return replace(profile, palette="nkvd", overruns=False, stack=stack, steadfast=steadfast)

    def forced_order(self, now: Situation, combat: Combat) -> ForcedOrder | None:
        if combat.side != AXIS:
            return None
        hexes = tuple(space for space in combat.hexes if _binds(now, space))
        if not hexes:
            return None
        givers = [_enforcers(now, space)[0] for space in hexes]
        text = f"{now.does(givers, 'forces', 'force')} No Retreat"
        if hexes != combat.hexes:
            text += f" in {in_a_row(map(now.board.title, hexes))} only"
        rules: tuple[str, ...] = ("NKV-1",)
        if any(now.unit(giver).type == "armored-train" for giver in givers):
            rules += ("TRN-8",)
        if any(command.paralysed(now, space) for space in hexes):
            rules += ("VAR-4",)
        last = refuse("The NKVD unit that gave the order loses steps last in its hex", "NKV-3")
        return ForcedOrder(NO_RETREAT, text, rules, hexes, ids_of(givers), last)

    def amend(self, now: Situation, assault: Assault) -> None:
        if assault.combat.side != AXIS:
            return
        for space in assault.combat.hexes:
            if _enforcers(now, space) and (note := _silenced(now, space)):
                assault.notes.append(note)

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        if not _HQ_CANCELS.is_on(now):
            return self.summary
        return self.summary[0], "Only an operational HQ cancels that (VAR-4). It is slower to surrender (NKV-6)."

    def on(self, play: Play, event: Announcement) -> None:
        if event == Ended("reaction", SOVIET):
            play.then(*(NameActive(side=SOVIET, space=space) for space in defender_hexes(play.now)))
            if _HQ_CANCELS.is_on(play.now):
                play.then(*(CancelOrder(side=SOVIET, space=space) for space in defender_hexes(play.now)))

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        return [Badge("NR", "The active NKVD unit (NKV-4)")] if _ACTIVE in piece.marks else []
