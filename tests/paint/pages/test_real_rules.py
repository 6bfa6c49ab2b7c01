"""What the bundled scenarios' own rules put on a page."""

from collections import Counter

import pytest
from msgspec.structs import replace

from efsdesk.engine.game import Game
from efsdesk.gui.printing import available
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.paint.output.export import checked, write
from efsdesk.paint.output.options import PRESETS
from efsdesk.paint.subject import Subject
from tests.helpers import bundled
from tests.paint.pages.helpers import needs, pdf_text, pdf_words
from tests.rules.efs.table import Table, soviet


def printed(source, preset, folder, **changes):
    document = checked(Subject(source), replace(PRESETS[preset][1], **changes), "pdf")
    return write(document, folder / "out.pdf", 72)[0]


def untried_backs(source):
    """The figures on the front and the back of each untried counter."""
    sheet = [["-".join(f.text for f in face.figures) for face in faces] for faces in Subject(source).counter_faces()]
    return [tuple(sides[:2]) for sides in sheet if "?" in sides[0]]


def test_untried_counters_have_backs_dealt_from_their_cups(qapp):
    kiev = bundled("kiev")
    sides = untried_backs(kiev)
    assert len(sides) == sum("?" in unit.values for unit in kiev.setup.units)
    assert not Counter(back for _, back in sides) - Counter(v for mix in kiev.setup.cups.values() for v in mix)
    assert all(front[-1] in ("?", back[-1]) or back == "0-0-0" for front, back in sides)


def test_the_backs_tell_nothing_of_what_a_game_has_drawn(qapp):
    games = [Game.start(bundled("dnieper-crossing"), seed) for seed in range(6)]
    assert len({str(game.state.secrets) for game in games}) > 1
    ((backs,),) = {tuple(untried_backs(game)) for game in games}
    assert "?" not in backs[1]


def test_a_scenarios_sheet_has_its_secrets_only_when_they_are_asked_for(qapp):
    ambush = {"when": {"turn": 3}, "then": [{"arrive": "ghost"}], "secret": True}
    units = soviet("ghost", "0501", "7-7-7"), soviet("raw", "0601", "?-?-4", back="9-9-4", traits=["untried"])
    subject = Subject(Table(*units, events=[ambush]).game.scenario)

    def figures(secrets):
        return {"-".join(f.text for f in face.figures) for c in subject.counter_faces(secrets=secrets) for face in c}

    assert subject.has_secrets and figures(False).isdisjoint({"7-7-7", "9-9-4"})
    assert figures(True) >= {"7-7-7", "9-9-4"}


def test_moments_have_the_names_that_the_scenario_gives(qapp):
    game, player = Game.start(bundled("north-sea"), 0), PassivePlayer("")
    while game.state.turn == 1:
        game.act(player.choose(game.rules, game.seen, game.prompt()))
    assert "Round 1, USSR Combat movement" in available.moments(Subject(game)).values()


@needs("pdftotext")
def test_an_area_card_lists_places_in_order_and_every_powers_cash(qapp, tmp_path):
    text = pdf_text(printed(bundled("north-sea"), "set-up-card", tmp_path))
    allied = text[text.index("Allies on the map") :]
    assert allied.index("Archangel") < allied.index("England") < allied.index("Moscow")
    assert all(f"\n{power}: " in text[text.index("Score") :] for power in ("USSR", "Germany", "Britain"))


@needs("pdftotext")
def test_an_area_poster_speaks_of_tokens_and_not_of_hexes(qapp, tmp_path):
    text = pdf_text(printed(bundled("north-sea"), "poster", tmp_path))
    assert "tokens 8.96 mm" in text and "hex" not in text and "scale bar" not in text


@needs("pdftotext")
@pytest.mark.parametrize(("orientation", "beside"), [("landscape", True), ("portrait", False)])
def test_the_legend_stands_where_it_leaves_the_map_most_room(qapp, tmp_path, orientation, beside):
    (words,) = pdf_words(printed(bundled("north-sea"), "situation", tmp_path, orientation=orientation, stacks="fan"))
    (x, y), (east, _), (_, south) = words["Minefield"], words["Moscow"], words["Normandy"]
    assert (x > east, y > south) == (beside, not beside)
