"""A territory changes hands."""

from efsdesk.board import Space
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import destroy, hand_over
from efsdesk.rules.area.setup import Kind, Power
from efsdesk.rules.area.situation import Play, pay

_LOST_WITH_IT: dict[Kind, str] = {"mine": "MIN-9", "craft": "LCR-5"}


def capture(play: Play, space: Space) -> None:
    """The power whose turn it is takes a territory that has no defenders."""
    now = play.now
    captor, loser, first = now.power, now.owner(space), now.facts.first_owners.get(space)
    ally = first if first and first is not captor and first.side == captor.side else None
    keeper = ally if ally and (ally.capital == space or now.has_capital(ally)) else captor
    play.paint(terms.TAKEN, {space: 1})
    if keeper is captor:
        play.log(f"{captor.title} takes {now.name(space)}", "AA-CBT-7" if loser else "AA-MOV-7", space=space)
    else:
        play.log(f"{captor.title} frees {now.name(space)} for {keeper.title}", "AA-CAP-3", space=space)
    _give(play, space, keeper)
    hand_over(play, now.of_kind(now.enemies(space), "gun"), captor)
    for kind, clause in _LOST_WITH_IT.items():
        if lost := now.of_kind(now.enemies(space), kind):
            play.log(f"Lost with {now.name(space)}: {now.listed(lost)}", clause, space=space)
            destroy(play, lost)
    if loser and loser.capital == space:
        spoils = now.cash(loser)
        play.log(f"{loser.title} loses its capital, and {spoils} IPC to {captor.title}", "AA-CAP-1", space=space)
        pay(play, loser, -spoils)
        pay(play, captor, spoils)
    for power in now.setup.powers:
        if power.capital == space and power.side == captor.side:
            _restore(play, power)


def _give(play: Play, space: Space, power: Power) -> None:
    now = play.now
    play.paint(terms.OWNER, {space: now.facts.numbers[power.id]})
    hand_over(play, now.of_kind(now.at(space), "factory"), power)


def _restore(play: Play, power: Power) -> None:
    """What allies held for a power goes back to it with its capital."""
    for space in power.territories:
        holder = play.now.owner(space)
        if holder and holder is not power and holder.side == power.side:
            play.log(f"{play.now.name(space)} returns to {power.title}", "AA-CAP-3", space=space)
            _give(play, space, power)
