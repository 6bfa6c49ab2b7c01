"""Whether an attack is legal, and its worksheet (EU-CBT-1 to EU-CBT-4, EU-AEC-4, EU-AEC-5, EUE-5)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events import held
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import in_a_row
from efsdesk.engine.worksheet import Item, Number, Worksheet, figure, total
from efsdesk.rules.europa import stacking, terms
from efsdesk.rules.europa.charts import RESULTS
from efsdesk.rules.europa.combat import armor, cover, strength
from efsdesk.rules.europa.combat.cover import Feature
from efsdesk.rules.europa.engineers import assault
from efsdesk.rules.europa.ground import charts_in
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import foe
from efsdesk.rules.hexwar.combat.table import OddsTable
from efsdesk.rules.hexwar.terrain import Quality

ENGINEERS, AECA, ATEC = "engineers", "aeca", "atec"
MEANINGS = {
    "AE": "Attackers eliminated",
    "AH": "Attackers lose half and retreat",
    "AR": "Attackers retreat",
    "AS": "Nothing happens",
    "EX": "Exchange: the weaker side is lost, and as much of the other",
    "HX": "Half exchange: the weaker side is lost, and half as much of the other",
    "DR": "Defenders retreat",
    "DH": "Defenders lose half and retreat",
    "DE": "Defenders eliminated",
}


class Declinable(NamedTuple):
    """A modifier that may be declined, because the `units` that supply it would owe required losses."""

    label: str
    units: tuple[str, ...]


@dataclass
class Reckoning:
    """`optional` holds each such modifier, whether it is taken or not."""

    sheet: Worksheet
    fortification: str = ""
    optional: dict[str, Declinable] = field(default_factory=dict)


@cached
def combat_table(scenario: Scenario) -> OddsTable:
    """EU-CBT-3 and EU-CBT-4."""
    chart = charts_in(scenario).combat
    return OddsTable(chart.columns, chart.rows, lowest_roll=chart.lowest_roll, die=6, too_low="AE")


@cached
def cannot_attack(now: Situation, piece: Piece, target: Space) -> Refusal | None:
    name = now.name(piece)
    if piece.space is None or target not in now.grid.neighbours(piece.space):
        return refuse(f"{name} is not next to the hex", "EU-CBT-1")
    if terms.FOUGHT in piece.marks:
        return refuse(f"{name} has already attacked in this phase", "EU-CBT-1")
    if barred := now.prohibited(piece, piece.space, target):
        return refuse(f"{name} cannot attack where it could not move", "EU-CBT-1", *barred.rules)
    if terms.EXCESS in piece.marks and piece in stacking.excess(now, piece.space, piece.side):
        return refuse(f"{name} is over the stacking limit", "EU-STK-3")
    return held.refusal(piece, name)


def no_target(now: Situation, side: str, target: Space) -> Refusal | None:
    if not now.troops(target, foe(side)):
        return refuse("There is no enemy to attack there", "EU-CBT-1")
    again = target in now.layer(terms.ATTACKED)
    return refuse("The hex has already been attacked in this phase", "EU-CBT-1") if again else None


def unlawful(now: Situation, side: str, attackers: Sequence[Piece], target: Space) -> Refusal | None:
    if any(piece.side != side for piece in attackers):
        return refuse("The attackers must all be of one side", "EU-CBT-1")
    if refusal := no_target(now, side, target) or together(cannot_attack(now, piece, target) for piece in attackers):
        return refusal
    for space in sorted(set(map(where, attackers))):
        column = [piece for piece in attackers if piece.space == space]
        if not stacking.fits(now, target, column):
            text = f"At most {stacking.described(now, target)} can attack it out of {now.board.title(space)}"
            return refuse(text, "EU-STK-2", "EU-STK-1")
    if not any(now.profile(piece).values.attack for piece in attackers):
        return refuse("An attack needs some strength", "EU-CBT-3")
    return None


def reckon(
    now: Situation,
    side: str,
    attackers: Sequence[Piece],
    target: Space,
    declined: Collection[str] = (),
    fortification: str = "",
) -> Reckoning:
    """Unless the defender has named his fortification, he is given the one that serves him best."""
    title = f"Attack on {now.board.title(target)}"
    if refusal := unlawful(now, side, attackers, target):
        return Reckoning(Worksheet(title, refusal))
    choices = cover.shelters(now, target, foe(side))
    tried = [fortification] if fortification in choices else choices or [""]
    found = [_reckon(now, title, attackers, target, declined, kind) for kind in tried]
    return min(found, key=lambda r: (sum(map(RESULTS.index, r.sheet.faces)), r.sheet.attack, r.sheet.drm))


def _reckon(
    now: Situation, title: str, attackers: Sequence[Piece], target: Space, declined: Collection[str], fortification: str
) -> Reckoning:
    enemy, table, weather = foe(attackers[0].side), combat_table(now.scenario), now.weather_at(target)
    attack = strength.attack_items(now, attackers, target, fortification)
    defense = strength.defense_items(now, target, enemy)
    features = [*cover.of_hex(now, target, fortification), *cover.crossed_by_all(now, attackers, target)]
    tally = _Tally(declined)
    tally.modifiers += [Item(f.title.capitalize(), f.drm, f.rules) for f in features if f.drm]
    if drm := now.charts.weather[weather].drm:
        tally.modifiers.append(Item(weather.capitalize(), drm, ("EU-WEA-2",)))
    if len(layers := cover.layers(now, attackers, target, fortification)) > 1:
        text = f"{in_a_row(layers)} apply together"
        tally.notes.append(Item(text.capitalize(), None, ("EU-TER-3",)))
    if _denied_works(now, attackers, target):
        tally.notes.append(Item("The works here protect only their first owner, from the front", None, ("EU-TER-4",)))
    _armor(now, tally, attackers, target, features)
    _engineers(now, tally, attackers, features)

    ours, theirs = total(attack), total(defense)
    column = table.column(ours, theirs)
    if column is None:
        tally.notes.append(Item(f"Odds below {table.columns[0]} are an automatic AE", None, ("EU-CBT-3",)))
    elif ours >= (table.ratio(-1) + 1) * theirs:
        tally.notes.append(Item(f"Higher odds use the {table.columns[-1]} column", None, ("EU-CBT-3",)))
    faces = table.faces(column, int(total(tally.modifiers)))
    if (following := table.following(column)) is not None:
        tally.hints.insert(0, f"{figure(table.price(following, ours, theirs))} more reach {table.columns[following]}.")
    sheet = Worksheet(
        title,
        attack_items=tuple(attack),
        defense_items=tuple(defense),
        modifiers=tuple(tally.modifiers),
        notes=tuple(tally.notes),
        odds=_poor_odds(ours, theirs) if column is None else table.columns[column],
        columns=table.columns,
        faces=faces,
        meanings={result: MEANINGS[result] for result in faces},
        hint=" ".join(tally.hints),
    )
    return Reckoning(sheet, fortification, tally.optional)


def _poor_odds(ours: Number, theirs: Number) -> str:
    return f"1:{-(-theirs // ours)}"


def _denied_works(now: Situation, attackers: Sequence[Piece], target: Space) -> bool:
    enemy = foe(attackers[0].side)
    walled = (p for p in attackers if Quality.FORTIFIED_LINE in now.terrain.between(where(p), target))
    useless = len(cover.shelters(now, target, enemy)) < len(now.fortifications(target))
    return useless or any(not cover.wall(now, piece, target) for piece in walled)


class _Tally:
    def __init__(self, declined: Collection[str]) -> None:
        self._declined = declined
        self.modifiers: list[Item] = []
        self.notes: list[Item] = []
        self.hints: list[str] = []
        self.optional: dict[str, Declinable] = {}

    def add_optional(self, name: str, item: Item, units: tuple[str, ...], count: str) -> None:
        self.optional[name] = Declinable(f"{count}: {int(item.value or 0):+}", units)
        self.modifiers.append(Item(f"{item.text}: declined") if name in self._declined else item)


def _armor(now: Situation, tally: _Tally, attackers: Sequence[Piece], target: Space, features: list[Feature]) -> None:
    weather = now.weather_at(target)
    causes = [(feature.title, "EU-TER-1") for feature in features if Quality.NO_ARMOR_EFFECTS in feature.kind]
    if not now.charts.weather[weather].aec:
        causes.append((weather, "EU-WEA-2"))
    ours = armor.rating(now, tuple(attackers), AECA)
    defenders = strength.active_defenders(now, target, foe(attackers[0].side))
    theirs = armor.rating(now, tuple(defenders), ATEC if ours.share >= armor.HALF else "aecd")
    for rating in (ours, theirs):
        if rating.starved:
            tally.notes.append(Item(f"Units at U-2 or worse have no {rating.effect.upper()}", None, ("EU-SUP-5",)))
        if not rating.drm:
            continue
        item = Item(f"{rating.effect.upper()}, {rating.ratio}", rating.drm, ("EU-AEC-2", "EU-AEC-4"))
        if causes and rating.effect != ATEC:
            text = f"No {rating.effect.upper()}: {causes[0][0]}"
            tally.modifiers.append(Item(text, None, ("EU-AEC-5", causes[0][1])))
        elif rating.share >= armor.HALF and rating.effect in (AECA, ATEC):
            tally.add_optional(rating.effect, item, rating.units, f"{rating.ratio} have {rating.effect.upper()}")
        else:
            tally.modifiers.append(item)


def _engineers(now: Situation, tally: _Tally, attackers: Sequence[Piece], features: list[Feature]) -> None:
    if not any(Quality.ENGINEER_BONUS in feature.kind for feature in features):
        return
    share = assault.share(now, attackers, [feature.kind for feature in features])
    if share.earned:
        engineers = tuple(piece.id for piece in attackers if now.profile(piece).combat_engineer)
        tally.add_optional(ENGINEERS, Item(f"Engineers, {share.ratio}", 1, share.rules), engineers, share.text)
    else:
        more = f"{figure(share.shortfall)} more engineer RE{'s' if share.shortfall > 1 else ''}"
        tally.hints.append(f"{share.text}: {more} would earn +1 (EUE-5).")
