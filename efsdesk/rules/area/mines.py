"""Land mines: laying them on a border, and rolling them against those who cross it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from efsdesk.board import Border, Space, link
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import grouped, ids_of, where
from efsdesk.engine.prompts import Offer, Reminder, Sites, Target, Tip
from efsdesk.engine.show.battles import Volley
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction, Step
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Item, percent
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle import record
from efsdesk.rules.area.battle.chances import hits_of
from efsdesk.rules.area.battle.losses import Losses
from efsdesk.rules.area.forces import destroy
from efsdesk.rules.area.setup import AreaUnit, Kind, Power
from efsdesk.rules.area.situation import Facts, Play, Situation

ABILITY = "Only stock until it is laid on a border (MIN-2, MIN-9)"
VICTIMS: tuple[Kind, ...] = ("land", "gun", "craft")
_HITS_ENEMY_ON, _HITS_ALLY_ON = 2, 1


@cached
def fields(now: Situation) -> Mapping[Border, list[Piece]]:
    facing = (piece for piece in now.pieces.values() if piece.facing is not None and piece.space is not None)
    return grouped(filter(now.is_laid, facing), lambda mine: link(where(mine), mine.facing or 0))


def threats(now: Situation, border: Border, crosser: Power) -> list[tuple[Piece, int]]:
    """The mines that are rolled against a power, in order, each with the highest roll that destroys a unit."""
    foreign = [mine for mine in fields(now).get(link(*border), ()) if now.nation(mine) is not crosser]
    hostile = [(mine, _HITS_ENEMY_ON) for mine in foreign if mine.side != crosser.side]
    return hostile + [(mine, _HITS_ALLY_ON) for mine in foreign if mine.side == crosser.side]


def dice_on(now: Situation, path: Sequence[Space]) -> list[int]:
    """The mines along a path of the power whose turn it is."""
    return [need for border in pairwise(path) for _, need in threats(now, border, now.power)]


def clauses(dice: Iterable[int]) -> tuple[str, ...]:
    return tuple("MIN-3" if need == _HITS_ENEMY_ON else "MIN-6" for need in sorted(set(dice), reverse=True))


def chance_of_losing(dice: Sequence[int], units: int) -> Fraction:
    """The chance that these mines destroy at least so many units."""
    return Fraction(sum(hits_of(tuple(dice), Fraction(1))[units:]))


def warning(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> str:
    dice, units = dice_on(now, path), len(now.of_kind(pieces, *VICTIMS))
    if not dice or not units:
        return ""
    text = f"Crosses {counted(len(dice), 'mine')}: {percent(chance_of_losing(dice, 1))} to lose a unit"
    if 1 < units <= len(dice):
        everyone = "both" if units == 2 else f"all {units}"
        text += f", {percent(chance_of_losing(dice, units))} to lose {everyone}"
    return f"{text} ({', '.join(clauses(dice))})"


def hazard(now: Situation, border: Border, dice: Sequence[int], units: int) -> Item:
    """For the worksheet of a battle to which so many units cross."""
    text = f"{counted(len(dice), 'mine')} from {now.name(border[0])} to {now.name(border[1])}"
    if all_lost := chance_of_losing(dice, units):
        text += f": {percent(all_lost)} to destroy all who cross"
    return Item(text, rules=clauses(dice))


def about_space(now: Situation, space: Space) -> Iterator[str]:
    for (a, b), field in sorted(fields(now).items()):
        if space in (a, b):
            across = now.name(b if space == a else a)
            for nation, count in Counter(now.nation(mine).title for mine in field).items():
                yield f"{counted(count, 'mine')} ({nation}) on the border with {across} (MIN-4)"


def unswept(piece: Piece) -> tuple[Border, ...]:
    """The borders that a unit has crossed and whose mines are still to be rolled."""
    return tuple(pairwise(piece.trail[piece.notes.get(terms.SWEPT, 0) :]))


def crossings(owed: Mapping[str, Sequence[Border]]) -> list[tuple[Border, list[str]]]:
    """Who crosses each border. A coast that was left comes before the coast that was reached."""
    found: dict[tuple[int, Border], list[str]] = {}
    for id, borders in owed.items():
        for n, border in enumerate(borders):
            found.setdefault((n - len(borders), border), []).append(id)
    return [(border, crossing) for (_, border), crossing in sorted(found.items())]


class Sweep(Step[Situation], frozen=True, kw_only=True, tag="sweep"):
    """Roll for every border that these pieces have crossed since they last rolled."""

    pieces: tuple[str, ...]

    def run(self, play: Play) -> None:
        now = play.now
        owing = [piece for piece in now.of_kind(now.on_map(self.pieces), *VICTIMS) if unswept(piece)]
        play.put(*(piece.noted({terms.SWEPT: len(piece.trail) - 1}) for piece in owing))
        mined = [pair for pair in crossings({p.id: unswept(p) for p in owing}) if link(*pair[0]) in fields(now)]
        play.then(*(RollMines(pieces=tuple(crossing), border=border) for border, crossing in mined))


class RollMines(Step[Situation], frozen=True, kw_only=True, tag="roll-mines"):
    pieces: tuple[str, ...]
    border: Border

    def run(self, play: Play) -> None:
        now = play.now
        crossing = now.on_map(self.pieces)
        mines = threats(now, self.border, now.nation(crossing[0])) if crossing else []
        if not mines:
            return
        (a, b), space = self.border, where(crossing[0])
        play.log(f"Mines between {now.name(a)} and {now.name(b)}, crossed by {now.listed(crossing)}", space=space)
        hits = _roll_one_at_a_time(play, mines, len(crossing), space)
        side, pool, rules = crossing[0].side, ids_of(crossing), clauses(need for _, need in mines)
        play.then(Losses(side=side, space=space, pool=pool, hits=hits, cause="Mines", rules=rules))


def _roll_one_at_a_time(play: Play, mines: Sequence[tuple[Piece, int]], units: int, space: Space) -> int:
    """MIN-8: rolling stops once every unit is destroyed, and a mine that was rolled is spent. Returns the hits."""
    hits, spent, dice = 0, list[Piece](), dict[int, list[int]]()
    for mine, need in mines:
        if hits == units:
            play.log(f"Nothing is left to destroy. Mines that stay: {len(mines) - len(spent)}", "MIN-8", space=space)
            break
        roll = play.roll(6, "mine", mine.id)
        if roll <= need:
            hits += 1
        spent.append(mine)
        dice.setdefault(need, []).append(roll)
        text = f"Mine {len(spent)} of {len(mines)} ({play.now.nation(mine).title}) rolls {roll}: "
        play.log(text + ("a hit" if roll <= need else "a miss"), *clauses([need]), space=space, kind="roll")
    for need, rolls in dice.items():
        record.rolled(play, space, Volley(False, counted(len(rolls), "mine"), need, tuple(rolls)))
    destroy(play, spent)
    return hits


def stays_laid(now: Situation, piece: Piece) -> Refusal | None:
    return refuse("A mine that is laid never moves again", "MIN-2") if now.is_laid(piece) else None


def cannot_attack(now: Situation, piece: Piece) -> Refusal | None:
    if now.attacking and now.kind(piece) == "mine":
        return refuse("Mines are only stock, and move in non-combat movement", "MIN-9", "AA-MOV-3")
    return None


def facing_fault(facts: Facts, unit: AreaUnit, kind: Kind) -> str:
    """What is wrong with the border that a set-up gives a unit, if anything."""
    if unit.facing is None:
        return ""
    if kind != "mine" or unit.hex is None:
        return "only mines in a territory face a border"
    if facts.map.areas[unit.hex].sea or unit.facing not in facts.map.neighbours(unit.hex):
        return "mines lie in a territory, and face one of its neighbours (MIN-2)"
    return ""


def cannot_lay(now: Situation, mines: Sequence[Piece]) -> Refusal | None:
    if not mines or any(now.kind(mine) != "mine" for mine in mines):
        return refuse("Only mines are laid", "MIN-2")
    if any(now.is_laid(mine) for mine in mines):
        return refuse("A mine is laid once, and never moves again", "MIN-2")
    if not all(now.is_own(mine) for mine in mines):
        return refuse("A mine is laid by the nation that built it, in its own turn", "MIN-2")
    just_placed = now.stage == terms.PLACEMENT and all(terms.NEW in mine.marks for mine in mines)
    if now.stage != terms.NON_COMBAT and not just_placed:
        return refuse("Mines are laid in non-combat movement, or on being placed", "MIN-2")
    space = mines[0].space
    if space is None or any(mine.space != space for mine in mines) or now.owner(space) is not now.power:
        return refuse(f"Mines are laid from a territory that {now.power.title} holds", "MIN-2")
    return None


def ready(now: Situation) -> list[Piece]:
    """The mines that can be laid now."""
    return [mine for mine in now.of_kind(now.forces, "mine") if not cannot_lay(now, [mine])]


def reminders(now: Situation) -> Iterator[Reminder]:
    for space, stock in grouped(ready(now), where).items():
        yield Reminder(f"{now.listed(stock)} in {now.name(space)} can be laid (MIN-2)", space, "plain")


def borders(now: Situation, mines: Sequence[Piece]) -> Sites:
    space = where(mines[0])

    def judge(across: Space) -> Target | Refusal:
        action = Lay(ids_of(mines), space, across)
        return action.refusal(now) or Target(action, border=(space, across))

    def tip(across: Space) -> Tip:
        there = len(fields(now).get(link(space, across), ()))
        lines = [f"{there} already there"] if there else []
        lines.append(f"They guard only this border of {now.name(space)}, and never move again")
        return Tip(f"Lay {now.listed(mines)} facing {now.name(across)}", tuple(lines), rules=("MIN-2", "MIN-4"))

    return Sites("Click the border to mine, or the area across it", now.map.neighbours(space), judge, tip)


def offers(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    mines = now.of_kind(pieces, "mine")
    if not mines:
        return []
    label, found = f"Lay {now.listed(mines)} on a border", cannot_lay(now, mines)
    return [Offer(label, refusal=found) if found else Offer(label, targets=borders(now, mines))]


class Lay(PhaseAction[Situation], frozen=True):
    pieces: tuple[str, ...]
    space: Space
    facing: Space

    def perform(self, play: Play) -> None:
        now, space, across = play.now, self.space, self.facing
        mines = now.on_map(self.pieces)
        play.put(*(replace(mine, facing=across, marks=(), notes={}, trail=()) for mine in mines))
        text = f"{now.power.title} lays {now.listed(mines)} in {now.name(space)}, facing {now.name(across)}"
        play.log(text, "MIN-2", space=space)

    def refusal(self, now: Situation) -> Refusal | None:
        mines = [now.pieces[id] for id in self.pieces]
        if found := cannot_lay(now, mines):
            return found
        space = where(mines[0])
        if self.space != space or self.facing not in now.map.neighbours(space):
            return refuse(f"Choose a border of {now.name(space)}", "MIN-2")
        return None
