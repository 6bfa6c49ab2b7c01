"""Victory on the map and on the turn track."""

from collections.abc import Callable, Iterator

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Marker
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.show.turn_track import Entry, Goal
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory import sentences
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory.stakes import ground_of, stakes_of, terms_of


def markers(now: HexPosition, palette: Callable[[str | None], str] = lambda side: "marker") -> Iterator[Marker]:
    """An objective's figure is its present worth. `palette` colours it by its owner."""
    scenario, scoring = now.scenario, scoring_of(now.scenario)
    for stake, meaning in zip(stakes_of(scenario), _meanings(scenario), strict=True):
        worth = max(scoring.worth(now, stake, side) for side in scoring.scorers(scenario, stake))
        yield Marker(stake.hex, "objective", palette(scoring.owner(now, stake)), meaning, str(worth))
    for way in terms_of(scenario).exits:
        if now.state.turn <= (way.until or now.state.turn):
            meaning = sentences.of_exit(scenario, way)
            for space in spaces_of(scenario, way.at):
                yield Marker(space, "exit", palette(way.side), meaning, "Exit")
    for terms in terms_of(scenario).sudden_death:
        if now.state.turn <= (terms.until or now.state.turn):
            meaning = sentences.of_sudden_death(scenario, now.state.units, terms)
            for space in ground_of(scenario, terms.holds, terms.need).hexes:
                yield Marker(space, "sudden-death", palette(terms.side), meaning)


@cached
def _meanings(scenario: Scenario) -> list[str]:
    found = []
    for stake in stakes_of(scenario):
        side, whole = stake.terms.side, f"{stake.ground.title} is worth" if stake.ground.is_zone else "Worth"
        whose = f", to the {scenario.rules.vocabulary.sides.get(side)} side," if side else ""
        found.append(scoring_of(scenario).cited(f"{whole}{whose} {sentences.worth(scenario, stake)}"))
    return found


def goals(now: HexPosition) -> tuple[Goal, ...]:
    scenario, scoring = now.scenario, scoring_of(now.scenario)
    score, victory, found = scoring.score(now), terms_of(scenario), []
    # A place that one side takes the other loses, so where nothing else scores half of the gap is enough.
    traded = not (scoring.one_total or victory.exits or victory.losses) and not any(
        stake.terms.side or stake.terms.each_turn or stake.terms.capture for stake in stakes_of(scenario)
    )
    for side in now.sides:
        lead, theirs = scoring.needed(scenario, side), score[now.foe(side)]
        if lead is not None and (side == now.sides[0] or score[side] or not scoring.one_total):
            found.append(Goal(side, score[side], (score[side] + theirs + lead + 1) // 2 if traded else theirs + lead))
    return tuple(found)


def entries(now: HexPosition, turn: int) -> Iterator[Entry]:
    """What ground is worth on this turn, and the conditions that begin or end on it."""
    scenario, scoring = now.scenario, scoring_of(now.scenario)
    for stake in stakes_of(scenario):
        terms, title, side = stake.terms, stake.ground.title, stake.terms.side or ""
        short = title if stake.ground.is_zone else now.board.place_name(stake.hex) or title
        if points := max(stake.for_capture(now, side, turn) for side in scoring.scorers(scenario, stake)):
            text = f"Capturing {title} on this turn scores {points} VP"
            yield Entry("victory", f"Take {short}: {points} VP", text, side, spaces=(stake.hex,))
        if terms.each_turn and terms.in_force(turn):
            text = f"Holding {title} as this turn ends scores {terms.each_turn} VP"
            yield Entry("victory", f"Hold {short}: {terms.each_turn} VP", text, side, spaces=(stake.hex,))
    for way in terms_of(scenario).exits:
        if turn == way.until or turn == way.turn > 1:
            title = f"{side_title(now, way.side)} exit{': last turn' if turn == way.until else ' opens'}"
            yield Entry("victory", title, sentences.of_exit(scenario, way), way.side, (), spaces_of(scenario, way.at))
    for death in terms_of(scenario).sudden_death:
        if turn == death.until or turn == death.turn > 1:
            title = f"{side_title(now, death.side)} sudden death{': last turn' if turn == death.until else ' begins'}"
            text = sentences.of_sudden_death(scenario, now.state.units, death)
            yield Entry("victory", title, text, death.side, (), spaces_of(scenario, death.holds))
