"""What can be wrong with a classic scenario, beyond what can be with any hex game's."""

from collections.abc import Iterator, Sequence

from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.classic.charts import dice_of
from efsdesk.rules.classic.setup import ClassicUnit
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.hexwar import problems as common
from efsdesk.rules.hexwar.charts import rolls_of
from efsdesk.rules.hexwar.values import parse_values


def problems(now: Situation, units: Sequence[ClassicUnit], thorough: bool) -> Iterator[Problem]:
    for key, fault in now.lineup.faults:
        yield Problem("error", fault, ("classic", key))
    holds = f"a hex holds {counted(now.options.stacking, 'counter')}"
    full = [(space, holds) for space, stack in now.stacks.items() if not now.fits(space, stack)]
    yield from common.of_any_game(now, units, thorough, _of_unit, full)
    yield from common.of_phase_names(now)
    yield from _of_options(now)


def _of_unit(now: Situation, piece: Piece) -> Iterator[common.Fault]:
    for severity, key, text in common.of_place(now, piece):
        # Another game's pieces may share a hex, and in free play no rule minds.
        yield "warning" if now.free_play and key == "hex" else severity, key, text
    unit = now.unit(piece)
    wanted = "write strength-MA, such as 4-3, or attack-defense-MA, such as 4-4-3"
    if not parse_values(unit.values) and (unit.values or now.fights(piece)):
        yield "error", "values", f'has the values "{unit.values[:20]}"; {wanted}'
    if unit.back and not parse_values(unit.back):
        yield "error", "back", f'has the back "{unit.back[:20]}"; {wanted}'
    if unit.losses >= len(now.profile(piece).ladder):
        yield "error", "losses", "has lost all of its steps"
    yield from common.idle_keys([("back", unit.back and unit.steps == 1, "with one step")])


def _of_options(now: Situation) -> Iterator[Problem]:
    options, rows, throws = now.options, rolls_of(now.scenario.charts), dice_of(now.scenario).throws
    if options.supply and not now.setup.supply:
        yield Problem("warning", "no side has a source, so supply has no effect", ("classic", "supply"))
    if options.supply_length is not None and not options.supply:
        yield Problem("warning", "it has no effect without supply = true", ("classic", "supply-length"))
    if throws[0] not in rows or throws[-1] not in rows:
        message = f"the {options.die} shows {throws[0]} to {throws[-1]}, but the table has {rows[0]} to {rows[-1]}"
        yield Problem("warning", message, ("classic", "die"))
    elif not options.die and throws == tuple(rows) and rows[0] != 1 and rows != range(10):
        message = f"each row from {rows[0]} to {rows[-1]} is as likely; if some are for modified rolls, name the die"
        yield Problem("warning", message, ("classic", "die"))
