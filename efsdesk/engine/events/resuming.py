"""A set-up that starts from a game in progress: its events, its points and the units that have left it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.held import AWAITED, WITHDRAWN
from efsdesk.engine.events.in_force import lifted_limits
from efsdesk.engine.events.kinds import kinds_in, only
from efsdesk.engine.events.memory import happenings
from efsdesk.engine.events.opening import named_by
from efsdesk.engine.events.records import Deed, Event, Then, When, demanded, ids_given
from efsdesk.engine.events.showing import to_come
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Setup, Unit
from efsdesk.engine.scoring.casualties import EXITED
from efsdesk.engine.scoring.ledger import earned


def setup_from(view: Position) -> Setup:
    """Without the events that are over and the units that have left for good.

    One new event gives the points that have been scored, and lifts the limits that have been lifted.
    """
    rules = view.scenario.rules
    setup = rules.as_setup(view)
    if setup.events or any(piece.box in (AWAITED, WITHDRAWN, EXITED) for piece in view.pieces.values()):
        setup = _without_the_past(view, setup)
    carried = [Then(side=side, points=points) for side in rules.vocabulary.sides if (points := earned(view, side))]
    carried += [Then(lift=name) for name in lifted_limits(view)]
    if not carried:
        return setup
    event = Event(title="Earlier in the game", when=When(turn=view.state.turn), then=tuple(carried))
    return replace(setup, events=(event, *setup.events))


def _without_the_past(view: Position, setup: Setup) -> Setup:
    """A view has no secret event, nor has this."""
    pending, rules, groups = _pending(view), view.scenario.rules.event_rules(), groups_in(view)
    pieces, boxes = view.pieces.values(), {id: piece.box for id, piece in view.pieces.items()}
    withdrawn = {piece.id for piece in view.boxed(WITHDRAWN)} - named_by("arrive", pending, groups)
    gone = withdrawn | {piece.id for piece in view.boxed(EXITED)}
    # In a new game, `arrive` would take a unit off the map again, and `release` would freeze it.
    concerned: dict[Deed, set[str]] = {
        "arrive": {piece.id for piece in pieces if rules.is_to_come(piece)} | named_by("withdraw", pending, groups),
        "release": {piece.id for piece in pieces if rules.is_held(piece)} | named_by("freeze", pending, groups),
        "withdraw": boxes.keys() - gone,
        "freeze": boxes.keys() - gone,
    }
    events = tuple(replace(event, then=tuple(_still_to_do(view, event.then, concerned))) for event in pending)
    kept = (unit for unit in setup.units if unit.id not in gone)
    units = tuple(_as_written(view, unit) if boxes.get(unit.id) in (AWAITED, WITHDRAWN) else unit for unit in kept)
    return replace(setup, events=tuple(event for event in events if event.then or event.id), units=units)


def _as_written(view: Position, unit: Unit) -> Unit:
    """With the hex at which it is to arrive. One entry of a file may stand for several pieces."""
    written = view.state.units[unit.id]
    return written if written.count == unit.count else replace(written, count=unit.count)


def _pending(view: Position) -> list[Event]:
    """Without those that wait for an event that is over, or for an answer that was not taken."""
    events = [replace(event, when=_from_here(view, event.when)) for event, _ in to_come(view)]
    while True:
        ids = {"", *(id for event in events for id in ids_given(event))}
        kept = [event for event in events if all(plain_name(when.after) in ids for when in demanded(event.when))]
        if kept == events:
            return kept
        events = kept


def _still_to_do(view: Position, effects: Sequence[Then], concerned: Mapping[Deed, set[str]]) -> Iterator[Then]:
    """An effect on units is narrowed to those that it can still concern."""
    for then in effects:
        for deed, ids in concerned.items():
            named = groups_in(view).ids(then.units_to(deed))
            if not ids.issuperset(named):
                yield from (replace(only(then, deed), **{deed: id}) for id in named if id in ids)
                then = replace(then, **{deed: ""})
        if kinds_in(then):
            answers = (replace(each, then=tuple(_still_to_do(view, each.then, concerned))) for each in then.answers)
            at, turns = then.arrive or then.supply, then.freeze or then.weather
            yield replace(then, answers=tuple(answers), at=then.at if at else None, turns=then.turns if turns else None)


def _from_here(view: Position, when: When) -> When:
    """To come after what has happened is to come from a turn on."""
    if when.after and (turns := happenings(view.state, when.after)):
        when = replace(when, after="", delay=0, from_turn=max(when.from_turn or 1, turns[0] + when.delay))
    return replace(
        when,
        all=tuple(_from_here(view, part) for part in when.all),
        any=tuple(_from_here(view, part) for part in when.any),
        not_=when.not_ and _from_here(view, when.not_),
    )
