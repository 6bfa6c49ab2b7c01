"""What players at a real table must be told and given."""

from collections.abc import Iterator

from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.show.table_play import TablePlay, Term, in_runs, lettered
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.setup import EuropaUnit
from efsdesk.rules.europa.show.map_now import regauged
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.turn import calendar
from efsdesk.rules.hexwar.show import table_play as kit
from efsdesk.rules.hexwar.show.panels import turns_left

# The clauses that only these types of unit need.
_SPECIALISTS = {
    "assault-engineer": ("EUE-3", "EUE-4", "EUE-6", "EUE-7"),
    "railroad-engineer": ("EUR-2", "EUR-3", "EUR-4", "EUR-5"),
    "port-construction-engineer": ("EUP-3", "EUP-4", "EUP-5"),
}
# Their clauses are wholly about the option. The other options add to a clause that always holds.
_OPTIONAL = {
    "engineer-self-support": "EUE-9",
    "road-upgrades": "EUR-6",
    "rail-through-zoc": "EU-RAI-4",
    "port-demolition": "EUP-1",
    "punitive-engineers": "EUO-1",
    "punitive-double": "EUO-2",
}


def table_play(now: Situation) -> TablePlay:
    types, costs = {now.profile(piece).kind for piece in now.pieces.values()}, now.setup.railways
    needed = {clause: type in types for type, clauses in _SPECIALISTS.items() for clause in clauses}
    needed |= {clause: now.option(option) for option, clause in _OPTIONAL.items()}
    needed["ZONE-4"] = any(row.zone for row in now.setup.weather)
    regauging = f"{costs.regauge_cost} MP a hex, or {costs.poor_weather_regauge_cost} in poor weather (EUR-2)"
    own = TablePlay(
        terms=(Term("Regauging", regauging),),
        places=tuple(_places(now)),
        weather={turn: calendar.provided(now, turn) for turn in turns_left(now)},
        directions={id: tuple(_abilities(now, now.unit(piece))) for id, piece in now.pieces.items()},
        markers=(lettered("Weather", "Clear", "Mud"), lettered("Weather", "Frost", "Snow")),
        chart_keys={"EU-CBT-4": ("EU-CBT-5", "EU-CBT-6", "EU-CBT-7"), "EU-TER-1": (), "EU-AEC-4": ("EU-AEC-3",)},
    )
    return kit.table_play(now, own, needed)


def _abilities(now: Situation, unit: EuropaUnit) -> Iterator[str]:
    """Those that its counter does not show."""
    yield from kit.traits(now, unit.traits, shown=("cadre", *terms.UNSUPPLIED))
    ratings = {"AECA": unit.aeca, "AECD": unit.aecd, "ATEC": unit.atec}
    yield from (f"{name} {rating}" for name, rating in ratings.items() if rating)


def _places(now: Situation) -> Iterator[Term]:
    board, printed = now.board, railways.map_gauge(now)
    other = regauged(now)
    but = f", but {railways.other_gauge(printed)} in {in_runs(board, other)}" if other else ""
    yield Term("Track", f"{printed.capitalize()} gauge{but} (EUR-1)")
    start = now.setup.start
    for topic, hexes in (
        ("Upgraded track", (*start.upgraded_rail, *start.upgraded_roads)),
        ("Fortifications razed", start.razed),
        *((f"First owned by the {side_title(now, side)} side", own) for side, own in start.first_owner.items()),
    ):
        if hexes:
            yield Term(topic, f"{in_runs(board, hexes)}, as the scenario begins")
    for zone in now.weather_zones:
        yield Term(f"Weather zone {zone.name}", f"{in_runs(board, spaces_of(now.scenario, zone.hexes))} ({zone.kind})")
