"""Which parts of the computer play each hex game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from efsdesk.engine.position import Position
from efsdesk.engine.ruleset import Ruleset
from efsdesk.opponent.advice import Strategy
from efsdesk.opponent.hex.commander import Commander
from efsdesk.opponent.hex.deputy import Deputy, OneByOneDeputy
from efsdesk.opponent.hex.exits import ExitRun
from efsdesk.opponent.hex.plan import EFFORTS, Plan, Task
from efsdesk.opponent.jobs import Workforce
from efsdesk.opponent.rehearsals import Rehearsals
from efsdesk.opponent.styles import Level
from efsdesk.rules.hexwar.position import HexPosition


class _Parts(NamedTuple):
    """With no `easy` strategy, the commander plays that level too."""

    commander: type[Commander[Any]] = Commander
    deputy: type[Deputy[Any]] = Deputy
    easy: type[Strategy[Any]] | None = None


def _parts(rules: Ruleset) -> _Parts:
    """Only those that are needed are imported."""
    match rules.name:
        case "efs":
            from efsdesk.opponent.efs import commander, deputy, easy

            return _Parts(commander.EfsCommander, deputy.EfsDeputy, easy.EfsEasy)
        case "europa":
            from efsdesk.opponent.europa.commander import EuropaCommander
            from efsdesk.opponent.europa.easy import EuropaEasy

            return _Parts(EuropaCommander, OneByOneDeputy, EuropaEasy)
        case "classic":
            from efsdesk.opponent.classic.commander import ClassicCommander

            return _Parts(ClassicCommander, OneByOneDeputy)
    return _Parts()


def commander_for(rules: Ruleset, level: Level, tasks: Sequence[Task] | None = None) -> Commander[Any]:
    """With `tasks` it moves only their units."""
    return _parts(rules).commander(EFFORTS[level], tasks)


def deputy_type(rules: Ruleset) -> type[Deputy[Any]]:
    return _parts(rules).deputy


def strategy_for(
    view: Position, level: Level, workforce: Workforce, ready: Plan | None, rehearsals: Rehearsals | None
) -> Strategy[Any]:
    """For a whole side. In a game without hexes it has no wishes."""
    if not isinstance(view, HexPosition):
        return Strategy()
    commander, _, easy = _parts(view.scenario.rules)
    strategy = easy() if easy and level == "easy" else commander(EFFORTS[level], None, workforce, ready, rehearsals)
    return ExitRun(strategy) if view.setup.victory.exits else strategy
