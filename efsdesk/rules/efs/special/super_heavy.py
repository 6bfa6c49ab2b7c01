"""Super-heavy, railroad and coastal artillery (SHA-1 to SHA-7, SPC-1 to SPC-3, SPC-5)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Badge, Face, Symbol
from efsdesk.engine.prompts import Offer, Reminder
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.cover import is_fortified
from efsdesk.rules.efs.combat.model import Assault
from efsdesk.rules.efs.movement.rail import Track, derailed
from efsdesk.rules.efs.movement.ways import Overland, Strategic, Way
from efsdesk.rules.efs.profile import GUN, Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.sky import Spell
from efsdesk.rules.efs.special.base import Deed, Special, report
from efsdesk.rules.efs.terms import AXIS, DRY, SOVIET, foe
from efsdesk.rules.efs.turn.work_order import DEPLOYING, note_work, out_of_order
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.movement.ways import Allowance, Leg, Node
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Features, Quality

_RULEBOOK = """
# Super-heavy artillery
SHA-1 (sourced) The counter is either mobile or firing. Changing mode is an action of its owner's Engineering Phase.
    SPC-1 to SPC-3 limit its movement.
SHA-2 (sourced) It can flip to firing only if it has not moved this turn. The player can mark it "to deploy", as a
    reminder to leave it where it is until the Engineering Phase.
SHA-3 (sourced) Only on its firing side does it add its support value. Naming a mobile one for a combat is refused.
SHA-4 (sourced, reading) Firing in an attack on a city, major city, strongpoint or fortified line, it also gives -1 DRM.
    Against a fortified line this holds only if the attacker is paying that line's +1. Reading: the first such unit
    always gives it; further ones do within the cap of CBT-12.
SHA-5 (sourced) These rules also cover two Soviet kinds of unit: railroad guns and coastal batteries.
SHA-6 (sourced) Soviet super-heavy artillery supports attack and defense, and counts toward the limit on artillery units
    in a combat. Under an Activated marker it supports nothing.
SHA-7 (sourced) Axis super-heavy artillery supports only attacks, and does not count toward that limit. In defense it
    has only its own defense value.
SPC-1 (sourced) Super-heavy artillery moves only on its mobile side: by rail, or along main roads and motorways at 1 MP
    a hex in any weather. It may use minor roads, also at 1 MP, only in Dry weather with no Lingering Mud; otherwise it
    is stuck there.
SPC-2 (sourced) Its strategic movement is confined to main roads and motorways. Being OOS can leave it with no MA at
    all.
SPC-3 (sourced) It can retreat only on its mobile side and only along roads it could move on; otherwise it is destroyed.
"""
_SIEGE_GUNS = Variant(
    "VAR-7",
    "axis-siege-guns",
    title="Axis super-heavy guns are for sieges",
    help="They attack only cities and forts, and defend their hex",
    changes=("SHA-7",),
    standing=("borrowed", "reading"),
    text="Axis super-heavy artillery supports attacks only on cities and fortifications. It supports the defense of "
    "its own hex if another combat unit is there.",
    note="From the combat summary. A fortification is a strongpoint or a hex with an intact fortified line. The gun "
    "must be on its firing side.",
)
_SIEGE_GUN = Symbol(
    framed=False,
    solid="M -9,2 17,-17 23,-9 -2,10 Z M -20,7 -16,-3 3,-3 12,7 Z R -25,7 48,11 5.5",
    cut="O -18,12.5 2.6 O -9.5,12.5 2.6 O -1,12.5 2.6 O 7.5,12.5 2.6 O 16,12.5 2.6",
)
_RAILROAD_GUN = Symbol(
    framed=False,
    solid="M -15,-2 28,-17 29,-14 -12,5 Z M -26,10 -26,5 -17,4 -13,-2 5,-2 11,4 28,5 28,10 Z O -22,13 3.4 O "
    "-14,13 3.4 O 16,13 3.4 O 24,13 3.4",
    line="M -27,17.5 29,17.5",
    width=1.6,
)
_BATTERY = Symbol(solid="O 0,-4 5.5", line="M -18,9 Q -13.5,3 -9,8 Q -4.5,13 0,8 Q 4.5,3 9,8 Q 13.5,13 18,7")

FIRING, TO_DEPLOY = "firing", "to-deploy"
_HEAVY = replace(
    GUN, label="Super-heavy artillery", symbol="super-heavy", art=_SIEGE_GUN, mobility="green", flip=FIRING, range=4
)
# No gun on a road has an MA like this, so a counter that does is a railroad gun whatever its type says.
_RAIL_MA = 24
_OOS_PENALTY = 2


def _on_rails(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).mobility == "rail"


def _built_in(now: Situation, piece: Piece) -> bool:
    return not now.profile(piece).levels[0].move


def _unsuited(now: Situation, gun: Piece, deed: Deed, space: Space | None) -> Refusal | None:
    """Why an Axis gun gives no such support in this hex."""
    name = now.name(gun)
    if not _SIEGE_GUNS.is_on(now):
        return refuse(f"{name} supports only attacks", "SHA-7") if deed == "defensive-support" else None
    if deed == "defensive-support" and (space is None or space != gun.space or len(now.troops(space, AXIS)) < 2):
        return refuse(f"{name} defends only its own hex, and only with another combat unit", "VAR-7")
    if deed == "support" and space is not None:
        besieged = Quality.CITY in now.terrain.at(space) or is_fortified(now, space, SOVIET)
        return None if besieged else refuse(f"{name} fires only on a city or fortification", "VAR-7")
    return None


class _Haul(Overland):
    """SPC-1: 1 MP a hex along the roads that can bear it."""

    range_rules = ("MOV-1", "SPC-1", "SHA-1")
    road_rule = "SPC-1"

    def step(self, node: Node, to: Space) -> Leg:
        return self._by_road(super().step(node, to), self.now.terrain.along(node[0], to))

    def arrival(self, space: Space) -> Iterable[Leg]:
        return [self._by_road(leg, self.now.terrain.routes_in(space)) for leg in super().arrival(space)]

    def takes_minor_road(self, space: Space) -> bool:
        return self.now.sky.over(space) == Spell(DRY, lingering_mud=False)

    def _by_road(self, leg: Leg, routes: Features) -> Leg:
        now, to, bar = self.now, leg.node[0], leg.bar
        if Quality.ROAD not in routes:
            return Leg((to, 0), 8, (), refuse("Super-heavy artillery keeps to roads", self.road_rule, "SHA-1"))
        if Quality.MAIN_ROAD not in routes and not self.takes_minor_road(to):
            return Leg((to, 0), 8, (), refuse("A minor road cannot bear it now", self.road_rule, "SHA-1"))
        if works := now.works(foe(self.piece.side)).get(to):
            bar = refuse(f"The enemy {works.name} in {now.board.title(to)} blocks the road", works.blocks, "SPC-1")
        if "MOV-8" in leg.rules:
            return Leg((to, 0), 4, ("SPC-1", "SHA-1", "MOV-8"), bar)
        return Leg((to, 0), 2, ("SPC-1", "SHA-1"), bar)


class _StrategicHaul(_Haul, Strategic):
    """SPC-2: it is confined to main roads and motorways."""

    range_rules = ("MOV-14", "SPC-1", "SHA-1")
    road_rule = "SPC-2"

    def takes_minor_road(self, space: Space) -> bool:
        return False


class _RailGun(Track):
    range_rules = track_rules = ("UNIT-2", "SPC-1", "SHA-1")
    stop_rules = ("SPC-5",)


class ChangeMode(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        note_work(play, DEPLOYING)
        if FIRING in piece.marks:
            play.put(piece.unmarked(FIRING))
            report(play, piece, "packs up to move", "SHA-1")
        else:
            play.put(piece.marked(FIRING).unmarked(TO_DEPLOY))
            report(play, piece, "deploys to fire", "SHA-1", "SHA-2")


class MarkToDeploy(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        if TO_DEPLOY in piece.marks:
            play.unmark([piece.id], TO_DEPLOY)
            report(play, piece, "is no longer marked to deploy", "SHA-2")
        else:
            play.mark([piece.id], TO_DEPLOY)
            report(play, piece, "is marked to deploy", "SHA-2")


def _mode_offer(now: Situation, piece: Piece) -> Offer:
    refusal = out_of_order(now, piece.side, DEPLOYING, "SHA-1")
    if FIRING in piece.marks:
        if _built_in(now, piece):
            refusal = refuse("It is built in, and has no MA on either side", "SHA-1")
        return Offer(f"Pack up {now.name(piece)}", ChangeMode(piece.id), refusal=refusal)
    if terms.MOVED in piece.marks:
        refusal = refusal or refuse("It has moved this turn", "SHA-2")
    return Offer(f"Deploy {now.name(piece)} to fire", ChangeMode(piece.id), refusal=refusal)


class SuperHeavy(Special):
    rulebook = _RULEBOOK
    variants = (_SIEGE_GUNS,)
    kinds = {
        "super-heavy": _HEAVY,
        "railroad-artillery": replace(
            _HEAVY,
            label="Railroad gun",
            symbol="railroad-artillery",
            art=_RAILROAD_GUN,
            mobility="rail",
            printed="0-1-48",
            printed_back="1-1-0",
            stack=0,
            range=8,
        ),
        "coastal-artillery": replace(
            _HEAVY, label="Coastal battery", symbol="coastal-artillery", art=_BATTERY, irregular=True, printed="0-1-0"
        ),
    }
    words = {
        "super-heavy": Word("Super-heavy", in_names=("siege",), keys=("range",)),
        "railroad-artillery": Word(in_names=("railroad-battery",), keys=("range",)),
        "coastal-artillery": Word(keys=("range",)),
        FIRING: Word(needs=tuple(kinds)),
        TO_DEPLOY: Word(needs=tuple(kinds)),
    }
    summary = (
        "Mobile or firing: it changes in Engineering, and deploys only if it has not moved that turn (SHA-1, SHA-2).",
        "Firing, it supports, with -1 against a city or fortification. Axis guns only attack (SHA-3 to SHA-7).",
    )
    templates = (
        template("Axis siege artillery", "axis", "super-heavy", "battalion", "0-1-3", back="3-1-0", range=3),
        template("Axis railroad gun", "axis", "railroad-artillery", "company", "0-1-48", back="1-1-0"),
        template("Soviet super-heavy artillery", "soviet", "super-heavy", "regiment", "0-1-3", back="3-1-0", range=3),
        template("Soviet railroad gun", "soviet", "railroad-artillery", "company", "0-1-48", back="1-1-0"),
        template("Coastal battery", "soviet", "coastal-artillery", "battalion", "3-2-0", traits=("firing", "naval")),
    )
    marks = {FIRING: "Firing side", TO_DEPLOY: "To deploy"}
    states = {FIRING: FIRING, TO_DEPLOY: TO_DEPLOY}
    marker_faces = (Face("marker", "super-heavy", caption="To deploy", art=_SIEGE_GUN),)

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        mobile, firing = profile.levels[0], profile.reverse
        if firing and firing.move and not mobile.move:
            # The side with an MA is the mobile one, whichever of `values` and `back` holds it.
            levels = tuple(firing.weakened(lost, profile.steps) for lost in range(profile.steps))
            profile = replace(profile, levels=levels, reverse=mobile)
        if profile.levels[0].move >= _RAIL_MA:
            profile = replace(profile, mobility="rail", stack=0)
        return replace(
            profile,
            limited_support=unit.side == SOVIET,
            support_rules=("SHA-3", "SHA-7" if unit.side == AXIS else "SHA-6"),
            limit_rules=("SHA-6",),
        )

    def faults(self, now: Situation, piece: Piece) -> Iterable[Fault]:
        if _on_rails(now, piece):
            yield from derailed(now, piece, "SPC-1")
        if _built_in(now, piece) and FIRING not in piece.marks:
            yield "warning", "traits", 'cannot move, and gives no support without the trait "firing" (SHA-3)'

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is None:
            return
        yield _mode_offer(now, piece)
        if FIRING not in piece.marks:
            acting = now.acting(piece.side, now.phase.kind)
            yield Offer(
                "Mark to deploy",
                MarkToDeploy(piece.id),
                refusal=None if acting else refuse("Only while its side is acting", "SHA-2"),
                detail="Warns before it moves, and reminds in Engineering (SHA-2)",
                checked=TO_DEPLOY in piece.marks,
            )

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if now.phase.kind != "engineering":
            return []
        return [
            _mode_offer(now, gun) for gun in self.own(now, side) if not (_built_in(now, gun) and FIRING in gun.marks)
        ]

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        if now.phase.kind != "engineering":
            return
        for gun in self.own(now, side):
            if TO_DEPLOY in gun.marks:
                moved = ", but it has moved" if terms.MOVED in gun.marks else ""
                yield Reminder(f"{now.name(gun)} is marked to deploy{moved} (SHA-2)", gun.space)

    def warnings(self, now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Iterable[str]:
        if path:
            return
        for piece in pieces:
            if TO_DEPLOY in piece.marks and terms.MOVED not in piece.marks and self.owns(now, piece.id):
                yield f"{now.name(piece)} is marked to deploy, and cannot this turn if it moves (SHA-2)."

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        name, firing = now.name(piece), FIRING in piece.marks
        if firing and deed == "move":
            return refuse("It is on its firing side", "SHA-1", "SPC-1")
        if firing and deed == "retreat":
            return refuse(f"{name} cannot retreat on its firing side", "SPC-3", "RET-5")
        if deed == "move" and terms.OOS in piece.marks and 0 < now.values(piece).move <= _OOS_PENALTY:
            return refuse("Out of Supply, it has no MA at all", "SPC-2", "SUP-12")
        if deed == "strategic" and _on_rails(now, piece):
            return refuse("A railroad gun moves only by rail", "UNIT-2")
        if piece.side == AXIS and (refusal := _unsuited(now, piece, deed, space)):
            return refusal
        if deed in ("support", "defensive-support") and not firing:
            return refuse(f"{name} is on its mobile side", "SHA-3")
        if deed in ("support", "defensive-support") and terms.ACTIVATED in piece.marks:
            return refuse(f"{name} is under an Activated marker", "SHA-6")
        return None

    def way(self, now: Situation, piece: Piece, mode: str) -> Way | None:
        if _on_rails(now, piece):
            return _RailGun(now, piece)
        if mode == "strategic":
            return _StrategicHaul(now, piece)
        return None if mode else _Haul(now, piece)

    def allowance(self, now: Situation, piece: Piece) -> Allowance | Refusal | None:
        if not _on_rails(now, piece):
            return None
        if now.phase.kind != "movement":
            return refuse("A railroad gun moves in the regular Movement phase", "RAIL-1")
        if terms.OOS in piece.marks:
            return refuse("An Out of Supply unit has no rail movement", "SUP-12")
        return Allowance(Fraction(now.values(piece).move))

    def amend(self, now: Situation, assault: Assault) -> None:
        if not (assault.cover.fortified or Quality.CITY in assault.cover.qualities):
            return
        size = now.charts.combat.modifiers["super-heavy"]
        guns = [gun for gun in assault.guns if self.owns(now, gun.id)]
        items = [Item(f"{now.name(gun)} firing", size, ("SHA-4", "CBT-5")) for gun in guns]
        assault.modifiers += items[:1]
        for item in items[1:]:
            assault.offset(item)

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        profile, firing = now.profile(piece), FIRING in piece.marks
        summary = self.summary
        if piece.side == AXIS and _SIEGE_GUNS.is_on(now):
            summary = summary[0], "Firing, it attacks a city or fortification with -1, or defends its own hex (VAR-7)."
        if _built_in(now, piece):
            return summary
        other = f"Its mobile side is {profile.levels[0]}" if firing else f"Its firing side is {profile.reverse}"
        return f"{other}; range {profile.range}", *summary

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        if FIRING in piece.marks:
            yield Badge("F", "On its firing side (SHA-1)", "good")
        if TO_DEPLOY in piece.marks:
            yield Badge("D", "Marked to deploy (SHA-2)")
