"""What the builder of events stands on."""

from functools import cache

import msgspec
import pytest

from efsdesk.editing import roster
from efsdesk.editing.events import listing, parts
from efsdesk.editing.events.catalogue import Catalogue
from efsdesk.editing.events.following import with_units_followed, without_deleted_units
from efsdesk.editing.files import open_source
from efsdesk.editing.outline import outline_of
from efsdesk.engine.events.kinds import CONDITIONS, EFFECTS
from efsdesk.engine.events.problems import event_problems
from efsdesk.engine.events.records import Answer, Event, Then, When
from efsdesk.engine.events.sentences import Wording
from efsdesk.engine.game import Game
from efsdesk.formats import bundled_scenarios
from efsdesk.opponent.simple import PassivePlayer

ONE_OF_EACH = ["dnieper-crossing", "europa-cherbourg", "aldwater", "north-sea"]
POINT = Then(side="axis", points=1)


@cache
def bundled(name):
    return open_source(bundled_scenarios()[name]).design


def test_every_key_of_an_event_has_a_blank():
    catalogues = [Catalogue(bundled(name)) for name in ("dnieper-crossing", "north-sea")]
    conditions = {blank.key for each in catalogues for kind in each.conditions.values() for blank in kind.blanks}
    effects = {blank.key for each in catalogues for kind in each.effects.values() for blank in kind.blanks}
    assert set(When.__struct_fields__) - conditions == {"all", "any", "not_"}
    assert set(Then.__struct_fields__) - effects == {"value", "answers", "draw", "ends"}
    assert (set(CONDITIONS), set(EFFECTS)) == (set(catalogues[0].conditions), set(catalogues[0].effects))


def test_every_kind_that_is_offered_has_words_of_its_own():
    catalogue = Catalogue(bundled("dnieper-crossing"))
    firsts = {key: card.first for key, card in catalogue.effects.items()} | {"lift": Then(lift="halt")}
    events = [Event(when=card.first or When(after="x")) for card in catalogue.conditions.values()]
    events += [Event(when=When(), then=(then,)) for then in firsts.values()]
    wording = Wording(catalogue.scenario, catalogue.groups, ())
    sentences = {wording.sentence(event) for event in (*events, Event(when=When()))}
    assert len(sentences) == len(CONDITIONS) + len(EFFECTS) + 1


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_whatever_is_offered_is_sound_and_plays(name):
    catalogue = Catalogue(design := bundled(name))
    options = catalogue.effects["option"].blanks[0].options
    whens = [kind.first for kind in catalogue.conditions.values() if kind.first]
    thens = [
        kind.first for key, kind in catalogue.effects.items() if kind.first and key not in ("wins", "draw", "ends")
    ]
    events = [Event(when=when, then=(Then(message="Now"),)) for when in whens]
    events += [Event(when=When(turn=1), then=(then,)) for then in (*thens, *map(catalogue.for_option, options))]
    events += [event for event in catalogue.ready_made().values() if event.then]
    scenario = listing.with_events(design, tuple(map(parts.closed, events))).scenario()
    assert [problem.message for problem in event_problems(scenario) if problem.severity == "error"] == []
    game = Game.start(scenario, 1)
    while game.state.turn == 1:
        game.act(PassivePlayer("").choose(game.rules, game.seen, game.prompt()))
    assert "News from the front." in [
        line.text for line in (*game.opening, *(line for entry in game.history for line in entry.log))
    ]


def test_a_table_of_many_keys_opens_into_parts_that_say_one_thing():
    written = {
        "when": {"turn": 3, "side": "axis", "holds": "a", "not": {"lost": "x", "count": 2, "weather": "mud"}},
        "then": [{"message": "Hi", "arrive": "x", "at": "a", "side": "axis", "points": 1}],
    }
    event = parts.opened(msgspec.convert(written, Event))
    neither = When(not_=When(all=(When(lost="x", count=2), When(weather="mud"))))
    assert event.when == When(all=(When(turn=3), When(side="axis", holds="a"), neither))
    assert event.then == (Then(message="Hi"), Then(arrive="x", at="a"), POINT)
    assert parts.opened(parts.closed(event)) == event


def test_an_answer_is_given_an_id_when_an_event_comes_after_it_and_a_copy_has_none():
    offer = Event(
        title="Offer", when=When(turn=1), then=(Then(side="axis", choice="?", answers=(Answer(text="Yes"),)),)
    )
    design = listing.with_events(bundled("dnieper-crossing"), (offer,))
    design = listing.with_event(design, 1, Event(when=When(after=listing.anchors([offer])[1].id), then=(POINT,)))
    events = listing.duplicated(design, 0).setup.events
    assert [event.then[0].answers[0].id for event in events[:2]] == ["offer-yes", ""]
    assert (events[0].id, listing.followers(events, 0)) == ("", [2])


def test_events_follow_a_renamed_unit_and_a_formation_once_all_of_it_is_renamed():
    design = bundled("dnieper-crossing")
    outline, first = outline_of(design.rules), next(unit for unit in design.units if unit.formation)
    rows = [n for n, unit in enumerate(design.units) if unit.formation == first.formation]
    design = listing.with_events(design, (Event(when=When(lost=first.id), then=(Then(freeze=first.formation),)),))

    def after(key, rows, value):
        changed = roster.set_cells(design, outline.units, rows, outline.unit[key], value)
        (event,) = with_units_followed(design, changed).setup.events
        return event.when.lost, event.then[0].freeze

    assert after("id", rows[:1], "new") == ("new", first.formation)
    assert after("formation", rows[:1], "Other") == (first.id, first.formation)
    assert after("formation", rows, "Other") == (first.id, "Other")


def test_the_order_of_battle_says_that_an_event_brings_a_unit():
    design = bundled("europa-cherbourg")
    unit = next(unit for unit in design.units if unit.id == "116pz")
    assert roster.whereabouts(design, unit) == "By an event"
    assert roster.whereabouts(listing.with_events(design, ()), unit) == "Not placed"


def test_a_deleted_unit_leaves_effects_and_alternatives_but_no_condition_is_loosened():
    design = bundled("dnieper-crossing")
    first, second = (unit.id for unit in design.units[:2])
    either = Event(when=When(any=(When(lost=first), When(turn=3))), then=(Then(arrive=first, at=0, message="Hi"),))
    both = Event(when=When(all=(When(lost=first), When(turn=3))), then=(Then(freeze=first), Then(freeze=second)))
    design = listing.with_events(design, (either, both))
    after, said = without_deleted_units(design, roster.remove_rows(design, outline_of(design.rules).units, [0]))
    assert after.setup.events == (
        Event(when=When(any=(When(turn=3),)), then=(Then(message="Hi"),)),
        Event(when=both.when, then=(Then(freeze=second),)),
    )
    assert "taken out of the events" in said and "see Problems" in said
