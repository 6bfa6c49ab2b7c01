"""Who may attack, and the one worksheet of an attack (CL-CBT-1 to CL-CBT-6, CL-ART-1)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.kinds import GROUND, Kind
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.events import held
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Item, Number, Worksheet, figure, total
from efsdesk.rules.classic.charts import combat_table, dice_of
from efsdesk.rules.classic.results import result_of
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.classic.step_costs import prohibited
from efsdesk.rules.hexwar.combat.front import troops_beside
from efsdesk.rules.hexwar.terms import ATTACKED, FOUGHT, RETREATED
from efsdesk.rules.hexwar.terrain import Quality

_TERRAIN = ("CL-CBT-5",)


class Reckoning(NamedTuple):
    """`column` is None below the table. `price` is the attack strength that would reach a better one."""

    sheet: Worksheet
    column: int | None = None
    price: Number | None = None


def in_contact(now: Situation, piece: Piece, target: Space) -> bool:
    return target in now.grid.neighbours(where(piece))


def guns(now: Situation, side: str) -> list[Piece]:
    return _guns(now, side).pieces


@per_piece
def _guns(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and now.unit(piece).range > 1


def within_range(now: Situation, side: str, target: Space) -> list[Piece]:
    """The units next to a hex, and then the guns that reach it from further off."""
    far = [gun for gun in guns(now, side) if 1 < now.grid.distance(where(gun), target) <= now.unit(gun).range]
    return [*troops_beside(now, side, target), *far]


def no_target(now: Situation, side: str, target: Space) -> Refusal | None:
    if not now.troops(target, now.foe(side)):
        return refuse(f"There is no enemy in {now.board.title(target)}", "CL-CBT-1")
    if target in now.layer(ATTACKED):
        return refuse(f"{now.board.title(target)} has been attacked in this phase", "CL-CBT-2")
    return None


def cannot_attack(now: Situation, piece: Piece, target: Space) -> Refusal | None:
    name, reach = now.name(piece), now.unit(piece).range
    if piece.space is None:
        return refuse(f"{name} is not on the map", "CL-CBT-1")
    if FOUGHT in piece.marks:
        return refuse(f"{name} has attacked in this phase", "CL-CBT-2")
    if refusal := held.refusal(piece, name):
        return refusal
    if not now.values(piece).attack:
        return refuse(f"{name} has no attack strength", "CL-CBT-1")
    if in_contact(now, piece, target):
        barred = prohibited(now, piece, piece.space, target) if reach < 2 else None
        return barred and refuse(f"{name} could not enter that hex", "CL-CBT-1", *barred.rules)
    if reach < 2:
        return refuse(f"{name} is not next to {now.board.title(target)}", "CL-CBT-1")
    if now.grid.distance(piece.space, target) > reach:
        return refuse(f"{name} has a range of only {reach}", "CL-ART-1")
    if not now.held(now.foe(piece.side)).isdisjoint(now.grid.neighbours(piece.space)):
        return refuse(f"{name} cannot fire at range with an enemy next to it", "CL-ART-1")
    return None


def reckon(now: Situation, side: str, force: Sequence[Piece], target: Space) -> Reckoning:
    title = f"Attack on {now.board.title(target)}"
    if refusal := _refusal(now, side, force, target):
        return Reckoning(Worksheet(title, refusal))
    table, cover = combat_table(now.scenario), _cover(now, force, target)
    attack_items = tuple(_attacker(now, piece, target) for piece in force)
    defense_items = tuple(_defense(now, now.troops(target, now.foe(side)), cover))
    attack, defense, shift = total(attack_items), total(defense_items), sum(kind.shift for kind in cover)
    drms = ((kind, kind.drm_in(now.weather, now.foe(side))) for kind in cover)
    modifiers = tuple(Item(kind.title, drm, _TERRAIN) for kind, drm in drms if drm)
    notes = [Item(f"{kind.title}: {_shifted(kind.shift)}", None, _TERRAIN) for kind in cover if kind.shift]
    unshifted, refusal = table.column(attack, defense), None
    column: int | None = max(0, min((unshifted or 0) + shift, len(table.columns) - 1))
    if unshifted is None:
        below = f"{figure(attack)} to {figure(defense)} is below {table.columns[0]}"
        notes.append(Item(below, None, ("CL-CBT-4",)))
        if now.options.low_odds != "lowest-column":
            column = None
        if now.options.low_odds == "barred":
            refusal = refuse(f"{below}, the lowest column", "CL-CBT-4")
    needed = 0 if column is None else column + 1 - shift
    better = needed < len(table.columns) and column != len(table.columns) - 1
    price = table.price(needed, attack, defense) if better else None
    faces = table.faces(column, int(total(modifiers)))
    sheet = Worksheet(
        title,
        refusal,
        attack_items,
        defense_items,
        modifiers,
        (Item("Odds round down", None, ("CL-CBT-3",)), *notes),
        odds=f"below {table.columns[0]}" if column is None else table.columns[column],
        columns=table.columns,
        faces=faces,
        rolls=dice_of(now.scenario).throws,
        meanings={face: result_of(face).meaning for face in faces},
        hint="" if price is None else f"{figure(price)} more would reach the next column",
    )
    return Reckoning(sheet, column, price)


def _refusal(now: Situation, side: str, force: Sequence[Piece], target: Space) -> Refusal | None:
    if not force or any(piece.side != side for piece in force):
        return refuse("An attack needs units of one side", "CL-CBT-1")
    refusals = (no_target(now, side, target), *(cannot_attack(now, piece, target) for piece in force))
    return first_of(refusals)


def _attacker(now: Situation, piece: Piece, target: Space) -> Item:
    text, attack, rules = now.name(piece), now.values(piece).attack, []
    if not in_contact(now, piece, target):
        text += ", at range"
        rules.append("CL-ART-1")
    if attack < now.printed(piece).attack:
        text += ", out of supply"
        rules.append("CL-SUP-2")
    return Item(text, attack, tuple(rules))


def _defense(now: Situation, defenders: Sequence[Piece], cover: Sequence[Kind]) -> Iterator[Item]:
    strength = 0
    for piece in defenders:
        if RETREATED in piece.marks:
            yield Item(f"{now.name(piece)} has just retreated", 0, ("CL-CBT-2",))
        else:
            strength += now.values(piece).defense
            yield Item(now.name(piece), now.values(piece).defense)
    if best := max((kind for kind in cover if kind.defense != 1), key=lambda kind: kind.defense, default=None):
        yield Item(f"{best.title} ×{best.defense:g}", strength * (Fraction(str(best.defense)) - 1), _TERRAIN)


def _cover(now: Situation, force: Sequence[Piece], target: Space) -> list[Kind]:
    """The hex's kinds, and the weakest hexside if every adjacent attacker is behind one."""
    terrain, kinds = now.terrain, now.terrain.at(target).kinds
    replaced = any(Quality.REPLACES_GROUND in kind for kind in kinds)
    found = [kind for kind in terrain.at(target).leading if not (replaced and kind.group == GROUND)]
    crossings: list[dict[str, Kind]] = []
    for here in sorted({where(piece) for piece in force if in_contact(now, piece, target)}):
        line = terrain.line_protecting(target, here)
        met = (kind for kind in terrain.between(here, target).leading if Quality.FORTIFIED_LINE not in kind)
        crossings.append({kind.group: kind for kind in (*met, line) if kind})
    for group in sorted({group for crossing in crossings for group in crossing}):
        if all(group in crossing for crossing in crossings):
            found.append(min((crossing[group] for crossing in crossings), key=lambda kind: kind.rank))
    return found


def _shifted(shift: int) -> str:
    return f"{counted(abs(shift), 'column')} {'right' if shift > 0 else 'left'}"
