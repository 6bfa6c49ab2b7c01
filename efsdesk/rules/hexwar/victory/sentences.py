"""Victory conditions in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from efsdesk.engine.display import Condition
from efsdesk.engine.scenario import Scenario, Unit
from efsdesk.engine.scoring.ending import result_words
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory.stakes import Ground, Stake, ground_of, stakes_of, terms_of
from efsdesk.rules.hexwar.victory_terms import Dated, ExitTerms, LossTerms, SuddenDeath, UnitPoints
from efsdesk.rules.hexwar.words import spoken


def conditions(scenario: Scenario, units: Mapping[str, Unit]) -> Iterator[Condition]:
    victory, scoring = terms_of(scenario), scoring_of(scenario)
    yield from _of_ground(scenario)
    for way in victory.exits:
        yield Condition(of_exit(scenario, way), "exits")
    for loss in victory.losses:
        yield Condition(_of_losses(scenario, loss), "losses")
    yield from (Condition(text, "losses") for text in scoring.own_conditions(scenario))
    for terms in victory.sudden_death:
        yield Condition(of_sudden_death(scenario, units, terms), "sudden-death")
    yield Condition(of_result(scenario), "levels")


def dates(terms: Dated) -> str:
    """Such as " on turns 2 to 4", or nothing for the whole game."""
    if terms.until is None:
        return f" from turn {terms.turn}" if terms.turn > 1 else ""
    if terms.until == terms.turn:
        return f" on turn {terms.turn}"
    return f" on turns {terms.turn} to {terms.until}" if terms.turn > 1 else f" up to turn {terms.until}"


def kinds(types: Sequence[str]) -> str:
    return " or ".join(map(spoken, dict.fromkeys(types)))


def worth(scenario: Scenario, stake: Stake) -> str:
    """Such as "3 VP at the end and 1 VP for each turn held"."""
    terms, proviso, parts = stake.terms, scoring_of(scenario).proviso(stake), []
    if terms.points or proviso or not (terms.each_turn or terms.capture):
        parts.append(f"{terms.points} VP at the end{proviso}")
    if terms.each_turn:
        parts.append(f"{terms.each_turn} VP for each turn held{dates(terms)}")
    if terms.capture:
        last, steps = terms.turn - 1, list[str]()
        for points, run in groupby(terms.capture):
            last += len(list(run))
            steps.append(f"{points} by turn {last}" if steps else f"{points} VP if captured by turn {last}")
        parts.append(", ".join(steps))
    return "; ".join(parts)


def of_exit(scenario: Scenario, terms: ExitTerms) -> str:
    units = " ".join(filter(None, (_name(scenario, terms.side), kinds(terms.types), "units")))
    where = ground_of(scenario, terms.at).title or "no hex"
    supply = ", while supply reaches the hex" if terms.supplied else ""
    reward = f", for {rates}" if (rates := _rates(terms, "unit", "step")) else ""
    return f"{units} may exit the map at {where}{dates(terms)}{supply}{reward}."


def of_sudden_death(scenario: Scenario, units: Mapping[str, Unit], terms: SuddenDeath) -> str:
    result = result_words(_name(scenario, terms.side), terms.level)
    when = "as a turn ends" if terms.end_of_turn else "at any moment"
    deed = feat(scenario, units, terms)
    return f"{result} at once if, {when}{dates(terms)}, the {_name(scenario, terms.side)} side {deed}."


def of_result(scenario: Scenario) -> str:
    scoring, victory = scoring_of(scenario), terms_of(scenario)
    first, second = scenario.rules.vocabulary.sides.values()
    if not (victory.levels or victory.threshold is not None or scoring.one_total):
        return f"{scoring.cited('More VP after the last turn wins, and equal scores are a draw')}."
    bands, above = [], None
    for level in scoring.levels(scenario):
        result = result_words(_name(scenario, level.side), level.name) if level.side else "A draw"
        bands.append(f"{result}: {_band(level.at_least, above)}.")
        above = level.at_least
    measure = f"After the last turn, the result goes by {first} VP less any {second} VP"
    return " ".join((f"{scoring.cited(measure)}.", *bands))


def _band(least: int | None, above: int | None) -> str:
    if above is None:
        return "any score" if least is None else f"{least} or more"
    if least is None:
        return f"{above - 1} or less"
    return str(least) if least >= above - 1 else f"{least} to {above - 1}"


def _of_ground(scenario: Scenario) -> Iterator[Condition]:
    """Ground on the same terms shares a sentence."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for stake in stakes_of(scenario):
        sides = scoring_of(scenario).scorers(scenario, stake)
        who = f"The {_name(scenario, sides[0])} side" if len(sides) == 1 else "Either side"
        terms = f"{', in supply' if stake.terms.supplied else ''}: {worth(scenario, stake)}"
        alike.setdefault((str(stake.place[1]), who, terms), []).append(_held(stake.ground))
    for (topic, who, terms), titles in alike.items():
        each = "each of " if len(titles) > 1 else ""
        yield Condition(f"{who} scores for {each}{in_a_row(titles)}{terms}.", topic)


def _of_losses(scenario: Scenario, terms: LossTerms) -> str:
    enemy = next((title for side, title in scenario.rules.vocabulary.sides.items() if side != terms.side), "")
    whose = " ".join(filter(None, (enemy, kinds(terms.types))))
    rates = _rates(terms, f"{whose} unit", f"{whose} step", terms.every) or "nothing for units"
    return f"The {_name(scenario, terms.side)} side scores {rates} destroyed{dates(terms)}."


def _rates(terms: UnitPoints, unit: str, step: str, every: int = 1) -> str:
    rates = ((terms.each_unit, unit), (terms.each_step, step))
    return " and ".join(
        f"{points} VP per {noun if every == 1 else counted(every, noun)}" for points, noun in rates if points
    )


def feat(scenario: Scenario, units: Mapping[str, Unit], terms: SuddenDeath) -> str:
    parts = []
    if terms.holds:
        supply = " in supply" if terms.supplied else ""
        parts.append(f"holds {_held(ground_of(scenario, terms.holds, terms.need))}{supply}")
    if terms.exits:
        parts.append(f"has exited {counted(terms.exits, 'unit')}")
    if terms.destroys:
        parts.append(f"has destroyed {counted(terms.destroys, 'unit')}")
    if terms.units:
        names = {id: units[id].name for id in terms.units if id in units}
        parts.append(f"has destroyed {in_a_row(names.get(id) or id for id in terms.units)}")
    if terms.lead is not None:
        parts.append(f"has a lead of {terms.lead} VP or more")
    return in_a_row(parts) or "does nothing at all"


def _held(ground: Ground) -> str:
    if not ground.is_zone:
        return ground.title
    return f"{'all' if ground.need == len(ground.hexes) else counted(ground.need, 'hex')} of {ground.title}"


def _name(scenario: Scenario, side: str) -> str:
    return scenario.rules.vocabulary.sides.get(side, side)
