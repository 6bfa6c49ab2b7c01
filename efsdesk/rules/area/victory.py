"""Who has won: by capitals, by income, or after the last round by the growth of income."""

from efsdesk.board import Border, Space
from efsdesk.engine.display import Condition, Outcome, ScoreLine
from efsdesk.engine.scoring.ending import sudden_outcome
from efsdesk.engine.scoring.ledger import earned, score_lines
from efsdesk.rules.area import terms
from efsdesk.rules.area.setup import Power, Victory
from efsdesk.rules.area.situation import Situation

_CLASSIC_AXIS_CAPITALS = 2
_WINS = {"axis": "The Axis wins", "allies": "The Allies win"}


def _powers(now: Situation, side: str) -> list[Power]:
    return [power for power in now.setup.powers if power.side == side]


def income(now: Situation, side: str) -> int:
    return sum(now.income(power) for power in _powers(now, side))


def growth(now: Situation, side: str) -> int:
    first = sum(now.map.areas[space].value for power in _powers(now, side) for space in power.territories)
    return income(now, side) - first


def _capitals(now: Situation, side: str) -> tuple[int, int]:
    """The enemy capitals that a side has taken, and how many it needs."""
    enemies = [power for power in now.setup.powers if power.side != side and power.capital is not None]
    wanted = now.setup.victory.capitals(side)
    usual = min(_CLASSIC_AXIS_CAPITALS, len(enemies)) if side == "axis" else len(enemies)
    return sum(not now.has_capital(power) for power in enemies), usual if wanted is None else wanted


def decided(now: Situation) -> tuple[str, str] | None:
    """At the end of a round: the winning side and how it won (AA-VIC-1 to AA-VIC-3)."""
    victory = now.setup.victory
    for side in terms.SIDES:
        taken, needed = _capitals(now, side)
        if 0 < needed <= taken and all(map(now.has_capital, _powers(now, side))):
            return side, "capitals"
    for side in terms.SIDES:
        if 0 < victory.income(side) <= income(now, side):
            return side, "income"
    return _ahead(now) if now.state.turn >= victory.last_round else None


def _ahead(now: Situation) -> tuple[str, str]:
    return "axis" if _lead(now) >= now.setup.victory.lead_needed else "allies", "growth"


def _lead(now: Situation) -> int:
    points = points_by_side(now)
    return points["axis"] - points["allies"]


def _by_growth(now: Situation) -> str:
    if (needed := now.setup.victory.threshold) is not None:
        return f"by growth of income: the Axis has a lead of {_lead(now)} and needs {needed}"
    return "by the greater growth of income" if _lead(now) else "a tie of income"


def points_by_side(now: Situation) -> dict[str, int]:
    """The growth of each side's income, which decides a game that nobody has won outright (AA-VIC-3)."""
    return {side: growth(now, side) + earned(now, side) for side in terms.SIDES}


def outcome(now: Situation) -> Outcome:
    side, how = now.word(terms.WINNER), now.word(terms.WON_BY)
    if not side:
        side, how = decided(now) or _ahead(now)
    cause = {
        "capitals": "by taking capitals (AA-VIC-1)",
        "income": "by income (AA-VIC-2)",
        "growth": f"{_by_growth(now)} (AA-VIC-3)",
    }[how]
    lines = []
    for each, title in terms.SIDES.items():
        (taken, needed), at_least = _capitals(now, each), now.setup.victory.income(each)
        goal = f", wins at {at_least}" if at_least else ""
        capitals = f"; enemy capitals {taken} of {needed}" if needed else ""
        lines.append(f"{title}: income {income(now, each)} ({growth(now, each):+}){goal}{capitals}")
    lines += [f"{power.title}: {now.cash(power)} IPC, income {now.income(power)}" for power in now.setup.powers]
    sheet = (*(ScoreLine("Growth of income", each, growth(now, each)) for each in terms.SIDES), *score_lines(now))
    lines += [f"{line.cause}: {terms.SIDES[line.side]} {line.points:+} VP" for line in score_lines(now)]
    decision = Outcome(side, f"{_WINS[side]} {cause}", tuple(lines), sheet=sheet, outright=how != "growth")
    return sudden_outcome(now, decision.lines, sheet) or decision


def conditions(victory: Victory) -> list[Condition]:
    texts = []
    for side, wins in _WINS.items():
        usual = _CLASSIC_AXIS_CAPITALS if side == "axis" else "all"
        if (needed := victory.capitals(side)) != 0:
            texts.append(f"{wins} by holding {needed or usual} of the enemy's capitals, and losing none (AA-VIC-1).")
        if victory.income(side):
            texts.append(f"{wins} with an income of {victory.income(side)} as a round ends (AA-VIC-2).")
    lead = f"if its growth of income leads by {victory.lead_needed} or more"
    texts.append(f"After round {victory.last_round} the Axis wins {lead}, and otherwise the Allies do (AA-VIC-3).")
    return [Condition(text) for text in texts]


def capital_holders(now: Situation) -> dict[Space, str | None]:
    return {power.capital: now.side_in(power.capital) for power in now.setup.powers if power.capital is not None}


def ground_and_front(now: Situation) -> tuple[list[Space], list[Border]]:
    first, second = terms.SIDES
    ground = [space for space in range(now.map.count) if now.side_in(space) == first]
    return ground, [(own, near) for own in ground for near in now.map.neighbours(own) if now.side_in(near) == second]
