"""Keys and traits that a designer gave a unit, and that have no effect on it."""

from collections.abc import Iterator

from efsdesk.rules.efs import terms
from efsdesk.rules.efs.profile import FOOT, MOTORIZED, ORANGE, Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.terms import AXIS, SOVIET
from efsdesk.rules.hexwar import problems
from efsdesk.rules.hexwar.problems import Fault


def idle_keys(unit: EfsUnit, profile: Profile) -> Iterator[Fault]:
    yield from problems.idle_keys(_keys(unit, profile))
    conditions = _traits(unit, profile)
    flying = ("naval", "no-rebuild", *(trait for each in profile.specials if each.flies for trait in each.traits))
    for trait in dict.fromkeys(unit.traits):
        works, why = conditions.get(trait, (True, ""))
        if profile.air and trait not in flying:
            works, why = False, "on an air unit"
        if not works:
            yield "warning", "traits", f'has the trait "{trait}", which does nothing {why}'


def _keys(unit: EfsUnit, profile: Profile) -> list[tuple[str, bool, str]]:
    waiting, air = unit.hex is None, bool(profile.air)
    air_box = unit.box in (terms.FLOWN, terms.DAMAGED, terms.DESTROYED)
    back_is_reduced = bool(unit.back) and not profile.flip and "?" not in unit.values + unit.back
    tried = terms.UNTRIED not in unit.traits and not profile.from_cup
    return [
        ("command", unit.command is not None and not profile.hq, "except on an HQ"),
        ("recovery", unit.recovery is not None and not profile.hq, "except on an HQ"),
        ("range", unit.range is not None and not profile.artillery, "except on artillery"),
        ("model", bool(unit.model) and not air, "except on an air unit"),
        ("stack", bool(unit.stack) and air, "on an air unit"),
        ("nationality", unit.side == SOVIET and unit.nationality not in (None, SOVIET), "on the Soviet side"),
        ("facing", unit.facing is not None and waiting, 'without "hex"'),
        ("within", bool(unit.within) and unit.near is None, 'without "near"'),
        ("sets-up", bool(unit.sets_up) and unit.near is not None, 'together with "near"'),
        ("near", unit.near is not None and waiting and bool(unit.box), 'together with "box"'),
        ("arrives", bool(unit.arrives) and waiting and bool(unit.box), 'together with "box"'),
        ("arrives", bool(unit.arrives) and waiting and unit.near is not None, 'together with "near"'),
        ("enters", bool(unit.enters) and not may_enter(unit, profile), "on a unit that is no ground reinforcement"),
        ("box", bool(unit.box) and waiting and air_box and not air, "on a ground unit, as it names a box for aircraft"),
        ("back", back_is_reduced and tried and bool(unit.reduced), 'together with "reduced"'),
        ("back", back_is_reduced and tried and not unit.reduced and profile.steps == 1, "on a unit of one step"),
        ("reduced", len(unit.reduced) >= profile.steps and tried, 'past the last of its "steps"'),
    ]


def may_enter(unit: EfsUnit, profile: Profile) -> bool:
    """Whether it can come to be a reinforcement. An HQ can by being disbanded (HQ-8)."""
    return profile.hq or (unit.hex is None and not unit.sets_up_freely and not profile.air)


def _traits(unit: EfsUnit, profile: Profile) -> dict[str, tuple[bool, str]]:
    """Whether each trait would have its effect, and when it has none."""
    otherwise = f"on a unit whose movement class is {profile.mobility}"
    return {
        **{mobility: (profile.mobility == mobility, otherwise) for mobility in (MOTORIZED, ORANGE, FOOT)},
        "infiltration": (profile.mobile, "except on a motorized unit or cavalry (MOV-12)"),
        "armored": (profile.armor, "on this type of unit"),
        "zoc": (profile.zoc, "on this type of unit"),
        "no-zoc": (not profile.zoc, 'together with "zoc"'),
        "placed": (may_enter(unit, profile), "on a unit that is no reinforcement"),
        "naval": (unit.side != AXIS, "on the Axis side"),
        terms.NON_OP: (profile.hq, "except on an HQ"),
        terms.DISBANDED: (profile.hq and unit.hex is None, "except on an HQ that is off the map (HQ-8)"),
        terms.DUMP: (profile.supply, "except on a supply unit"),
        terms.ACTIVATED: (unit.side != AXIS, "on the Axis side"),
    }
