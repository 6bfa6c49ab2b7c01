"""What a counter is, worked out once from what is printed on it (UNIT-1 to UNIT-6)."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.engine.actions import Refusal
from efsdesk.engine.display import Symbol
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs.charts import Charts
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.terms import AXIS, DUMP, NON_OP, SOVIET
from efsdesk.rules.hexwar.values import Values

FOOT, MOTORIZED, ORANGE = "foot", "motorized", "orange"
_PRINTED = re.compile(r"(\d{1,3}|\?)\s*[-–—−/. ]\s*(\d{1,3}|\?)(?:\s*[-–—−/. ]\s*(\d{1,3}|\?))?", re.ASCII)
_STACKING = {"company": 1, "battalion": 1, "regiment": 2, "brigade": 2, "corps": 8, "army": 8}


class Profile(Struct, frozen=True):
    """The rules ask about these qualities and never about a unit's type.

    `flip` is the mark under which the `reverse` side is up. `levels` has the values for each step lost.
    `replacement` is the type of point that restores it, `partner` joins armor for the CAB, `flak` may fire
    at aircraft, `sapper` destroys fortifications, and an `irregular` force is quicker to surrender.
    `art` draws a `symbol` that resources/symbols.toml lacks. A unit `from_cup` starts untried if it has a `back`.
    An `ordinary` unit has no special type or trait, so special rules reach it only through its marks.
    """

    label: str
    symbol: str
    mobility: str = FOOT
    combat: bool = True
    art: Symbol | None = None
    zoc: bool = True
    artillery: bool = False
    armor: bool = False
    anti_armor: bool = False
    anti_air: bool = False
    partner: bool = False
    cavalry: bool = False
    climber: bool = False
    airlift: bool = False
    hq: bool = False
    supply: bool = False
    air: str = ""
    needs_supply: bool = True
    surrenders: bool = True
    overruns: bool = True
    limited_support: bool = True
    from_cup: bool = False
    irregular: bool = False
    sapper: bool = False
    flak: bool = False
    infiltrates: bool = False
    rebuilds: bool = True
    replacement: str = "type-i"
    flip: str = ""
    printed: str = ""
    printed_back: str = ""
    stack: int | None = None
    range: int = 0
    command: int = 0
    recovery: int = 0
    palette: str = ""
    german: bool = False
    ordinary: bool = False
    levels: tuple[Values, ...] = ()
    reverse: Values | None = None
    specials: tuple["SpecialCounters", ...] = ()

    # What special units change. Where one is a clause, it is "" for a unit that follows the general rule.

    free_activation: str = ""
    """Each HQ activates one such unit for nothing."""
    step_points: str = ""
    """Each step that it loses gives the enemy 1 VP outright."""
    reach: str = ""
    """Whatever DEC-3 says, it attacks any hex for which the deed "reach" is not refused."""
    support_rules: tuple[str, ...] = ()
    """The clauses by which its gun adds support."""
    limit_rules: tuple[str, ...] = ()
    """The clauses by which its gun counts toward ART-3."""
    graves: tuple[tuple[str, str], ...] = ()
    """The box to which it goes however it is lost, with the clause. The last one counts."""
    steadfast: tuple[Item, ...] = ()
    """Why its hex is slower to surrender."""
    no_fortification: Refusal | None = None
    """Why a force of only such units gets nothing from fortifications."""
    no_support: Refusal | None = None
    """Why a force of only such units gets no defensive support."""

    @property
    def motorized(self) -> bool:
        return self.mobility == MOTORIZED

    @property
    def mobile(self) -> bool:
        """Motorized, or cavalry."""
        return self.motorized or self.cavalry

    @property
    def wheeled(self) -> bool:
        """Motorized for terrain (UNIT-2)."""
        return self.mobility in (MOTORIZED, ORANGE)

    @property
    def steps(self) -> int:
        return len(self.levels)


class SpecialCounters:
    """What a special unit says of its counters, before there is a position. special/base.py has the rest."""

    kinds: Mapping[str, Profile] = {}
    """The unit types that it adds."""
    traits: tuple[str, ...] = ()
    """The traits that make a unit of any type its own."""
    flies = False
    """Whether an air unit can have those traits."""
    boxes: Mapping[str, str] = {}
    """The places off the map where they may wait, with their titles."""

    def claims(self, unit: EfsUnit) -> bool:
        return unit.type in self.kinds or any(map(self.traits.__contains__, unit.traits))

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        """The profile of a unit that it claims."""
        return profile


GUN = Profile("Artillery", "artillery", ORANGE, zoc=False, artillery=True, replacement="type-a", stack=1, range=2)
NON_COMBAT = Profile("", "", combat=False, zoc=False, needs_supply=False, surrenders=False, stack=0, printed="0-0-0")
_TANK = Profile("Armor", "armor", MOTORIZED, armor=True, anti_armor=True, replacement="type-a")
_MSU = replace(NON_COMBAT, supply=True, airlift=True, flip=DUMP, printed_back="0-0-0")
KINDS: Mapping[str, Profile] = {
    "infantry": Profile("Infantry", "infantry"),
    "mountain-infantry": Profile("Mountain infantry", "mountain-infantry", climber=True),
    "airborne": Profile("Airborne", "airborne", airlift=True),
    "cavalry": Profile("Cavalry", "cavalry", cavalry=True),
    "border": Profile("Border troops", "border"),
    "armor": _TANK,
    "assault-gun": replace(_TANK, label="Assault gun", symbol="assault-gun"),
    "motorized-infantry": Profile("Motorized infantry", "motorized-infantry", MOTORIZED, partner=True),
    "motorcycle": Profile("Motorcycle", "motorcycle", MOTORIZED, partner=True),
    "recon": Profile("Recon", "recon", MOTORIZED, partner=True, stack=2),
    "artillery": GUN,
    "rocket": replace(GUN, label="Rocket artillery", symbol="rocket", range=1),
    "anti-tank": Profile("Anti-tank", "anti-tank", anti_armor=True, replacement="type-a"),
    "anti-aircraft": Profile("Anti-aircraft", "anti-aircraft", anti_armor=True, anti_air=True, replacement="type-a"),
    "hq": Profile(
        "HQ",
        "hq",
        zoc=False,
        hq=True,
        airlift=True,
        flip=NON_OP,
        printed="0-1-5",
        printed_back="0-1-3",
        stack=0,
        command=1,
        recovery=3,
    ),
    "msu": replace(_MSU, label="Truck MSU", symbol="truck", mobility=ORANGE, printed="0-0-8"),
    "wagon": replace(_MSU, label="Wagon MSU", symbol="wagon", printed="0-0-4"),
    "fighter": replace(NON_COMBAT, label="Fighter", symbol="fighter", air="fighter", printed=""),
    "bomber": replace(NON_COMBAT, label="Bomber", symbol="bomber", air="bomber", printed=""),
}


@lru_cache(maxsize=1024)
def parse_values(text: str, short: bool = False) -> Values | None:
    """A "?" reads as 0. With `short`, the third number may be left out."""
    found = _PRINTED.fullmatch(text.strip())
    if found is None or (found[3] is None and not short):
        return None
    return Values(*(int(part) if part and part != "?" else 0 for part in found.groups()))


def kind_of(unit: EfsUnit, specials: Sequence[SpecialCounters]) -> Profile:
    return KINDS.get(unit.type) or next(s.kinds[unit.type] for s in specials if unit.type in s.kinds)


def profile_of(unit: EfsUnit, charts: Charts, specials: Sequence[SpecialCounters]) -> Profile:
    kind, traits = kind_of(unit, specials), set(unit.traits)
    nationality = nationality_of(unit)
    german = unit.side == AXIS and nationality in ("german", "ss")
    axis_palette = nationality if german else "axis-ally"
    chosen: list[str] = [mobility for mobility in (MOTORIZED, ORANGE, FOOT) if mobility in traits]
    armor = kind.armor or "armored" in traits
    if armor and not kind.artillery:
        chosen.append(MOTORIZED)
    zoc = kind.combat and ("zoc" in traits or (kind.zoc and "no-zoc" not in traits))
    front, reverse = _sides(unit, kind, charts)
    claiming = tuple(special for special in specials if special.claims(unit))
    profile = replace(
        kind,
        mobility=chosen[0] if chosen and kind.mobility in (MOTORIZED, ORANGE, FOOT) else kind.mobility,
        zoc=zoc,
        armor=armor,
        anti_armor=kind.anti_armor or armor,
        replacement="type-a" if armor else kind.replacement,
        overruns=german and not kind.cavalry if unit.side == AXIS else True,
        sapper=kind.sapper or (kind.combat and not kind.hq and unit.size in ("division", "corps")),
        flak=kind.anti_air or kind.hq or (not kind.cavalry and (zoc if unit.side == AXIS else unit.size == "division")),
        infiltrates="infiltration" in traits,
        rebuilds="no-rebuild" not in traits,
        stack=_default_stack(unit, kind),
        range=kind.range if unit.range is None else unit.range,
        command=kind.command if unit.command is None else unit.command,
        recovery=kind.recovery if unit.recovery is None else unit.recovery,
        palette=axis_palette if unit.side == AXIS else SOVIET,
        german=german,
        partner=kind.partner or (unit.type == "infantry" and MOTORIZED in traits),
        ordinary=unit.type in KINDS and all(traits.isdisjoint(special.traits) for special in claiming),
        levels=_levels(unit, kind, front, reverse),
        reverse=reverse,
        specials=claiming,
    )
    if "naval" in traits and unit.side == SOVIET:
        profile = replace(profile, palette="soviet-navy")
    for special in profile.specials:
        profile = special.adjust(unit, profile)
    return profile if unit.stack is None else replace(profile, stack=unit.stack)


def _sides(unit: EfsUnit, kind: Profile, charts: Charts) -> tuple[Values, Values | None]:
    model = charts.air.model(unit.model) if kind.air else None
    up, down = parse_values(unit.values, short=bool(kind.air)), parse_values(unit.back)
    front, reverse = (down, up) if kind.flip in unit.traits else (up, down)
    front = front or parse_values(charts.air.models[model] if model else kind.printed)
    if not kind.flip:
        return front or Values(0, 0, 0), None
    reverse = reverse or parse_values(kind.printed_back)
    # A gun given one side only: it fires standing still, and crawls when packed up.
    front = front or Values(0, reverse.defense if reverse else 1, 3)
    return front, reverse or front._replace(move=0)


def _levels(unit: EfsUnit, kind: Profile, full: Values, reverse: Values | None) -> tuple[Values, ...]:
    printed = unit.reduced or ((unit.back,) if unit.back and not kind.flip and "?" not in unit.values else ())
    reduced = [values for text in printed if (values := parse_values(text))]
    best = max(full.attack, full.defense, *(reverse or full)[:2])
    if kind.hq or not kind.combat:
        steps = 1
    elif best >= 5:
        steps = 4 if best >= 8 else 3
    else:
        steps = 2 if reduced else 1
    steps = unit.steps or max(steps, len(unit.reduced) + 1)
    given = [full, *reduced]
    # UNIT-5 gives those that are not printed.
    return tuple(given[lost] if lost < len(given) else full.weakened(lost, steps) for lost in range(steps))


def _default_stack(unit: EfsUnit, kind: Profile) -> int:
    if unit.size == "division" and kind.stack != 0:
        return 6 if unit.side == AXIS else 4
    if kind.stack is not None:
        return kind.stack
    if kind.armor and unit.side == AXIS and unit.size in ("regiment", "brigade"):
        return 3
    return _STACKING[unit.size or "regiment"]


def nationality_of(unit: EfsUnit) -> str:
    return unit.nationality or ("german" if unit.side == AXIS else SOVIET)
