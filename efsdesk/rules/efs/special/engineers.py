"""Engineers (ENG-1 to ENG-3, CBT-11, RES-5, STK-3, RAIL-8). Their building is in `strongpoints.py`."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import grouped, where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs.announcements import Announcement, Fought
from efsdesk.rules.efs.combat.eligibility import cannot_attack
from efsdesk.rules.efs.combat.model import ATTACK, Assault, Option
from efsdesk.rules.efs.combat.retreat import Retreat
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Special, report
from efsdesk.rules.efs.special.mechanisms import Assists
from efsdesk.rules.efs.terms import AXIS, MUD, TURN, foe
from efsdesk.rules.efs.turn import conversion
from efsdesk.rules.efs.turn.work_order import CONVERTING, out_of_order
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.terrain import Quality

_RULEBOOK = """
# Engineers
ENG-1 (sourced, reading) In Mud, a town that holds a friendly engineer can be the start of an air transport. Reading:
    without one, a town cannot in Mud.
ENG-2 (sourced) A stack may try to overrun a city, a major city, a strongpoint or across a fortified line only if it
    includes a motorized engineer.
ENG-3 (sourced) An attacker with an engineer may declare Engineer Effects; CBT-11 gives the effect and RES-5 its price.
"""
_ANY_JOINS_ARMOR = Variant(
    "VAR-8",
    "any-engineer-cab",
    title="Any engineer gives combined arms",
    help="On foot too, not only motorized",
    changes=("CBT-6",),
    standing=("borrowed",),
    text="Any engineer, motorized or not, joins armor for the Combined Arms Bonus.",
    note="From a fan's summary of the rules.",
)

CONVERTED_RAIL = TURN + "converted-rail"
_EFFECTS = "engineer-effects"
_OBSTACLES = frozenset({Quality.SETTLEMENT, Quality.STREAM})


def engineers(now: Situation, pieces: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in pieces if now.unit(piece).type == "engineer"]


class ConvertByEngineer(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        conversion.regauge(play, piece.side, [where(piece)])
        play.mark([self.piece], CONVERTED_RAIL)
        report(play, piece, f"converts the track in {play.now.board.title(where(piece))}", "RAIL-8")


class Engineers(Assists, Special):
    rulebook = _RULEBOOK
    variants = (_ANY_JOINS_ARMOR,)
    kinds = {"engineer": Profile("Engineer", "engineer", sapper=True)}
    summary = (
        "May declare Engineer Effects, -1 against a city, fortification or river, at the risk of a step (ENG-3).",
        "Builds and destroys strongpoints (STR-11, STR-13, STR-8); if motorized, lets a stack overrun them (ENG-2).",
    )
    templates = (
        template("German engineer regiment", "axis", "engineer", "regiment", "2-2-5"),
        template("Motorized engineers", "axis", "engineer", "battalion", "2-1-7", traits=("motorized",)),
        template("Soviet engineer regiment", "soviet", "engineer", "regiment", "1-1-5"),
    )
    works_in = "engineering"
    options = {
        _EFFECTS: Option(
            "Engineer Effects",
            "-1 on the roll (CBT-11), but an asterisk result then costs an engineer step (RES-5).",
            lambda now, combat: engineers(now, combat.attackers),
            refuse("With Engineer Effects, the first step lost is an engineer's", "RES-5", "ENG-3"),
        )
    }

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        return replace(profile, partner=profile.motorized)

    def joins_armor(self, now: Situation, piece: Piece) -> str:
        return "VAR-8" if _ANY_JOINS_ARMOR.is_on(now) else ""

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is None:
            return
        refusal = out_of_order(now, piece.side, CONVERTING, "RAIL-8")
        if CONVERTED_RAIL in piece.marks:
            refusal = refusal or refuse("It has converted a hex this turn", "RAIL-8")
        refusal = refusal or conversion.unconvertible(now, piece.side, piece.space)
        label = f"Convert the track in {now.board.label(piece.space)} with {now.name(piece)}"
        yield Offer(label, ConvertByEngineer(piece.id), refusal=refusal, detail="Costs no points (RAIL-8)")

    def refuse_airlift(self, now: Situation, stack: Sequence[Piece]) -> Refusal | None:
        start, side = where(stack[0]), stack[0].side
        muddy_town = now.weather_at(start) == MUD and Quality.CITY not in now.terrain.at(start)
        if muddy_town and not engineers(now, now.troops(start, side)):
            return refuse("In Mud, a flight leaves a town only if it holds an engineer", "ENG-1")
        return None

    def refuse_overrun(self, now: Situation, stack: Sequence[Piece], obstacle: str) -> Refusal | None:
        if obstacle and not any(now.profile(piece).motorized for piece in engineers(now, stack)):
            return refuse(f"It takes a motorized engineer to overrun a {obstacle}", "ENG-2")
        return None

    def unstacked(self, now: Situation, stack: Sequence[Piece]) -> Piece | None:
        """STK-3: from the move before its attack until that combat."""
        side, phase = stack[0].side, now.phase
        if phase.part != side:
            return None
        found = engineers(now, stack)
        if phase.kind == ("movement" if side == AXIS else "motorized"):
            enemies = now.held(foe(side)).intersection(now.grid.neighbours(where(stack[0])))
            found = [piece for piece in found if any(not cannot_attack(now, piece, [space]) for space in enemies)]
        else:
            found = [piece for piece in found if ATTACK in piece.notes]
        return max(found, key=lambda piece: now.stacking([piece]), default=None)

    def amend(self, now: Situation, assault: Assault) -> None:
        if _EFFECTS not in assault.combat.options:
            return
        if not engineers(now, assault.combat.attackers):
            assault.refusals.append(refuse("Engineer Effects need an attacking engineer", "ENG-3", "CBT-11"))
        elif not (assault.cover.fortified or assault.cover.qualities & _OBSTACLES):
            text = "The defender has no DRM for a city, town, fortification or river that engineers could cancel"
            assault.refusals.append(refuse(text, "CBT-11", "ENG-3"))
        else:
            drm = now.charts.combat.modifiers[_EFFECTS]
            assault.offset(Item("Engineer Effects", drm, ("ENG-3", "CBT-11", "CBT-5")))

    def on(self, play: Play, event: Announcement) -> None:
        """STK-3: after the combat, the largest attacking engineer leaves a hex that is still overfull."""
        if not isinstance(event, Fought):
            return
        now = play.now
        by_size = sorted(engineers(now, now.on_map(event.attackers)), key=lambda piece: now.stacking([piece]))
        for space, (*_, piece) in grouped(by_size, where).items():
            if now.stacking(now.troops(space, piece.side)) > now.charts.stacking_limit:
                play.log(f"{now.board.title(space)} is overfull, so {now.name(piece)} retreats", "STK-3", space=space)
                play.then(Retreat(side=piece.side, pieces=(piece.id,), away=tuple(event.hexes)))
