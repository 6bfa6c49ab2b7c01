"""What players at a real table must be told and given."""

from collections.abc import Iterable, Iterator

from efsdesk.engine.display import Chart, Face, Symbol
from efsdesk.engine.show.table_play import Stock, TablePlay, Term, tally
from efsdesk.engine.wording import in_a_row
from efsdesk.rules.area import economy, terms
from efsdesk.rules.area.setup import Power, UnitType
from efsdesk.rules.area.show import faces
from efsdesk.rules.area.situation import Situation

# A power gets as many spare pieces of a type as this many IPC buy, within these bounds.
_SPARES_WORTH, _FEWEST, _MOST = 36, 2, 12
_CONTROL_MARKERS, _MULTIPLIERS = 8, 6


def table_play(now: Situation) -> TablePlay:
    options, powers = now.setup.options, now.setup.powers
    idle = {"LCR-": not options.landing_craft, "MIN-": not options.mines}
    return TablePlay(
        turns=range(now.state.turn, max(now.state.turn, now.setup.victory.last_round) + 1),
        opens_with=f"{now.power.title} {terms.STAGES[now.stage]}",
        sequence=tuple(terms.STAGES.values()),
        terms=tuple(_terms(now)),
        directions={
            piece.id: ("Built in play, so its output is limited",)
            for piece in now.pieces.values()
            if now.kind(piece) == "factory" and now.state.units[piece.id].built
        },
        boxes=("New units", "Battle"),
        markers=tuple(stock for power in powers for stock in _supplies(now, power)),
        idle_clauses=frozenset(series for series, unused in idle.items() if unused),
        last_clauses=tuple(idle),
        charts=(unit_chart(filter(now.facts.in_play, now.facts.types.values())),),
    )


def unit_chart(types: Iterable[UnitType]) -> Chart:
    rows = tuple(
        (row.title, *(str(number or "-") for number in (row.cost, row.attack, row.defense, row.move)), _remarks(row))
        for row in types
    )
    return Chart("Units", "AA-UNI-1", ("Unit", "Cost", "Attack", "Defense", "Move", "Notes"), rows, house=False)


def _remarks(row: UnitType) -> str:
    figures = {"size": row.size, "capacity": row.capacity, "deck": row.deck}
    return ", ".join([row.kind, *row.traits, *(f"{word} {number}" for word, number in figures.items() if number)])


def _terms(now: Situation) -> Iterator[Term]:
    setup = now.setup
    yield Term("Order of play", f"{', '.join(power.title for power in setup.powers)}. Each plays all its phases")
    for power in setup.powers:
        parts = [f"{terms.SIDES[power.side]}, with {now.cash(power)} IPC and an income of {now.income(power)}"]
        if power.capital is not None:
            parts.append(f"Its capital is {now.name(power.capital)}")
        if power.buys:
            parts.append(f"It buys only {in_a_row(row.noun for row in economy.on_sale(now, power))}")
        if power.first_round_peace:
            parts.append("It may not attack in the first round")
        if occupied := [now.name(space) for space in power.territories if now.owner(space) != power]:
            parts.append(f"It first owned {in_a_row(occupied)}")
        yield Term(f"{power.title} ({faces.tag(power)})", ". ".join(parts))
    for canal in setup.canals:
        joins, needs = (in_a_row(map(now.name, spaces)) for spaces in (canal.joins, canal.needs))
        yield Term(canal.name, f"Joins {joins}, for the side that holds {needs}")
    yield Term("Entering a neutral", f"{setup.options.neutral_fee} IPC")
    yield Term("Landing craft", "In play" if setup.options.landing_craft else "Not in play")
    yield Term("Land mines", "In play" if setup.options.mines else "Not in play")


def _supplies(now: Situation, power: Power) -> Iterator[Stock]:
    palette, tag = faces.palette(now.facts, power), faces.tag(power)
    for row in economy.on_sale(now, power):
        yield Stock((faces.face(now.facts, power, row),), max(_FEWEST, min(_MOST, _SPARES_WORTH // row.cost)))
    multipliers = tuple(Face(palette, "word", tag, caption="Pieces", art=Symbol(text=f"× {n}")) for n in (3, 5))
    yield Stock(multipliers, _MULTIPLIERS)
    yield Stock((Face(palette, "objective", tag, caption="Control"),), _CONTROL_MARKERS)
    yield tally(palette, "dump", f"{tag} cash")
    yield tally(palette, "factory", f"{tag} income")
