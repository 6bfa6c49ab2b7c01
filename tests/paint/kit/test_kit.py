"""The print-and-play kit, and the charts alone, as their PDFs read."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

import efsdesk
from efsdesk.engine.charts.own import with_charts
from efsdesk.engine.game import Game
from efsdesk.formats.progress import CancelledError
from efsdesk.paint.kit.counters import counter_stock
from efsdesk.paint.kit.game_map import PrintedMap
from efsdesk.paint.kit.rulebook import clauses_used
from efsdesk.paint.output import export, png
from efsdesk.paint.output.options import PAPERS, PRESETS, ExportError, Options
from efsdesk.paint.pages.provisions import provisions
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.subject import Subject
from tests.helpers import bundled
from tests.paint.kit.paper import RAID, laid_out, printed, words_in, written
from tests.paint.pages.helpers import needs, pdf_text, pdf_words, small_scenario

pytestmark = needs("pdftotext")
PARTS = ["Map", "Tracks and boxes", "Scenario card", "Axis set-up", "Soviet set-up", "Charts", "Counters", "Rules"]


@pytest.fixture(scope="module")
def raid(qapp, tmp_path_factory):
    """Its kit, made through the API."""
    folder = tmp_path_factory.mktemp("raid")
    written(RAID, folder)
    efsdesk.load(folder / "scenario.toml").export(folder / "kit.pdf", preset="Kit", paper="letter")
    return folder / "kit.pdf"


def test_bookmarks_and_contents_lead_to_each_part(raid):
    reader, pages = PdfReader(raid), pdf_text(raid).split("\f")
    parts = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline if isinstance(mark, dict)}
    assert [part for part in parts if part in PARTS] == PARTS
    for part in PARTS:
        assert re.search(rf"^{part} {parts[part] + 1}\b", pages[1], re.MULTILINE)
        assert f"– {parts[part] + 1} –" in pages[parts[part]]
        assert {"Map": "Desert", "Counters": "Sheet 1, fronts"}.get(part, part) in pages[parts[part]]
    sections = [mark for marks in reader.outline if isinstance(marks, list) for mark in marks]
    assert {"Combat Results Table", "Overrun", "Victory conditions"} <= {mark.title for mark in sections}
    assert all(mark.title in pages[reader.get_destination_page_number(mark)] for mark in sections)
    assert "Take the mill." in pages[0] and reader.viewer_preferences["/PrintScaling"] == "/None"


def test_the_map_has_its_title_turn_track_key_and_hex_numbers_but_no_counter(raid):
    (sheet,) = (page for page in pdf_text(raid).split("\f") if "Row 1 of 1" in page)
    assert all(text in sheet for text in ("Raid", "7 July 1941", "Axis +1", "Desert", "West Bank", "0101", "0806"))
    assert "?" not in sheet


def test_the_users_terrain_is_in_the_charts(raid):
    assert re.search(r"Desert 7 ", words_in(raid))


@pytest.mark.parametrize("started", [False, True], ids=["scenario", "game"])
def test_a_kit_shows_no_secret(started, raid, tmp_path):
    scenario = written(RAID, tmp_path)
    text = words_in(raid if started else printed(scenario, "kit", tmp_path))
    assert "Mill Militia" in text and not re.search(r"\b9[78]\b|Ambush|Partisans|Part\b(?! Pages)|Hideout", text)
    told = laid_out(Game.start(scenario, 0) if started else scenario, "set-up-card").notes
    assert any("Secret events" in note for note in told) != started


@pytest.mark.parametrize(("paper", "side"), [("a4", 12.7), ("letter", 15.875)])
def test_backs_register_in_duplex(paper, side, tmp_path):
    scenario = small_scenario(places={f"b{n}": "0303" for n in range(15)})
    path = printed(scenario, "kit", tmp_path, paper=paper, counter_size=side, orientation="landscape")
    pages, width = pdf_words(path), PAPERS[paper][0]
    (number,) = (n for n, words in enumerate(pages) if "fronts" in words)
    assert number % 2 == 0, "fronts are on an odd page, so that the next one is behind them"
    assert all(
        float(page.mediabox.width) / 72 * 25.4 == pytest.approx(width, abs=0.3)
        for page in PdfReader(path).pages[number:]
    )
    # A designation is left of its counter's middle on both sides.
    fronts, backs, aside = pages[number], pages[number + 1], 0.365 * 0.94 * side
    for unit in scenario.setup.units:
        (x, y), (back_x, back_y) = fronts[unit.id], backs[f"{unit.id}back"]
        assert (x + aside, y) == pytest.approx((width - back_x - aside, back_y), abs=0.3)


@pytest.mark.parametrize("name", ["aldwater", "europa-cherbourg", "north-sea", "special-units"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_rule_system_has_every_part_and_its_fronts_on_odd_pages(name, paper):
    pages = laid_out(bundled(name), "kit", paper=paper).pages
    assert {page.chapter for page in pages} >= {*PARTS} - {"Axis set-up", "Soviet set-up"}
    assert {number % 2 for number, page in enumerate(pages, 1) if page.label.endswith("fronts")} == {1}
    assert {tuple(sorted((page.width, page.height))) for page in pages} == {PAPERS[paper]}


def used(scenario):
    subject = Subject(scenario)
    return {clause.id for clause in clauses_used(subject, provisions(subject, None))}


def test_the_rules_are_those_that_the_scenario_uses(tmp_path):
    raid = used(written(RAID, tmp_path))
    assert raid >= {"MOV-1", "MIL-1", "URM-1", "VAR-2", "ZONE-1", "ZONE-2", "EVT-1", "STR-1"}
    assert raid.isdisjoint({"FLO-1", "SPC-6", "GAR-1", "URM-2", "AIR-1", "VAR-1", "ZONE-3"})
    assert used(bundled("special-units")) >= {"FLO-1", "SPC-6", "GAR-1", "URM-2", "BRG-1"}
    assert "EUR-2" in used(bundled("europa-riga")) and "EUP-3" in used(bundled("europa-cherbourg"))
    assert "EUP-3" not in used(bundled("europa-riga"))


def stock(scenario):
    subject = Subject(scenario)
    return counter_stock(Scene(subject, Options(), None), provisions(subject, None))


def test_there_is_a_marker_for_every_one_in_the_set_up_and_an_arrow_on_every_bridge():
    sevastopol = bundled("sevastopol")
    works = [faces for faces in stock(sevastopol) if (faces[0].symbol, faces[0].palette) == ("strongpoint", "soviet")]
    assert len(works) > len(sevastopol.setup.start.strongpoints["soviet"]) > 0
    bridges = [faces[0] for faces in stock(bundled("special-units")) if faces[0].symbol == "bridge"]
    assert bridges and all(face.art.points and not face.arrowless for face in bridges)


def test_an_area_kit_has_pieces_to_buy():
    north_sea = bundled("north-sea")
    assert not any(unit.type == "carrier" for unit in north_sea.setup.units)
    assert len({faces[0].palette for faces in stock(north_sea) if faces[0].symbol == "carrier"}) == 3


def test_the_users_pictures_are_on_both_sides_of_their_counter(tmp_path):
    for name, colour in (("front", "#ff00ff"), ("back", "#00ffff")):
        Image.new("RGB", (16, 16), colour).save(tmp_path / f"{name}.png")
    text = RAID.replace('id = "late"', 'id = "late"\nreduced = ["1-1-5"]\npictures = ["front.png", "back.png"]')
    pages = {page.label: page for page in laid_out(written(text, tmp_path), "kit").pages}

    def middle(label, colour):
        image = png.page_image(pages[label], 25.4)
        found = [x for x in range(image.width()) if image.pixelColor(x, 30).name() == colour]
        return (found[0] + found[-1] + 1) / 2

    assert middle("Sheet 1, fronts", "#ff00ff") == pytest.approx(210 - middle("Sheet 1, backs", "#00ffff"), abs=1.5)


def test_charts_alone_say_whose_values_they_are(tmp_path):
    scenario = bundled("aldwater")
    assert "Combat results CL-CBT-3 · House values" in words_in(printed(scenario, "charts", tmp_path))
    table = (("Roll", "1-1", "2-1"), ("1", "Dr", "De"), ("2", "Ar", "Ex"))
    text = words_in(printed(with_charts(scenario, {"combat": table}), "charts", tmp_path))
    assert (
        "CL-CBT-3 · This scenario's chart" in text and "Roll 1-1 2-1 1 Dr De 2 Ar Ex" in text and "CL-RES-2 Ex:" in text
    )


def test_a_scenarios_player_aids_follow_the_charts(tmp_path):
    Image.new("RGB", (300, 200), "#ff00ff").save(tmp_path / "aid.png")
    aids = '[[player-aids]]\ntitle = "Fog"\npicture = "aid.png"\ntext = "Roll\\tSight\\n1\\tNone\\tat all"\n'
    printed(written(RAID + aids, tmp_path), "charts", tmp_path)
    last = PdfReader(next(tmp_path.glob("*.pdf"))).pages[-1]
    assert all(word in last.extract_text() for word in ("Fog", "Sight", "at all"))
    assert [each.image.size for each in last.images] == [(300, 200)]


def test_a_map_has_charts_but_no_kit(tmp_path):
    bare = written('rules = "efs"\n[map]\ncolumns = 3\nrows = 3\n', tmp_path)
    assert laid_out(bare, "charts").pages
    with pytest.raises(ExportError, match="needs a scenario with units"):
        laid_out(bare, "kit")


def test_a_kit_tells_its_progress_and_leaves_no_file_when_stopped(tmp_path):
    shares = []

    def stop_halfway(share):
        shares.append(share)
        if share > 0.5:
            raise CancelledError

    with pytest.raises(CancelledError):
        export.write(laid_out(small_scenario(), "kit"), tmp_path / "kit.pdf", 72, stop_halfway)
    assert shares == sorted(shares) and len(set(shares)) > 3 and not list(tmp_path.iterdir())


def test_a_region_or_a_large_sheet_changes_only_the_map():
    def parts(**changes):
        return Counter(page.chapter for page in laid_out(small_scenario(), "kit", hex_size=40, **changes).pages)

    whole, region, large = parts(), parts(area="region", region=(0, 0, 300, 300)), parts(paper="fit")
    assert whole["Map"] > region["Map"] == large["Map"] == 1
    assert whole["Red set-up"] == region["Red set-up"] == large["Red set-up"] == 1


def test_the_map_leaves_out_far_ground_that_a_side_may_never_enter():
    subject = Subject(bundled("minsk-pocket"))
    given, kit = provisions(subject, None), PRESETS["kit"][1]
    cut, whole = (PrintedMap(subject, options, None, given) for options in (kit, replace(kit, area="map")))
    assert cut.area.width() < 0.7 * whole.area.width()
    assert cut.spaces >= {*cut.snapshot.picture.stacks, *subject.rules.holders(subject.view(None))}
    assert "counts as a supply source" in cut.terms()[0].text
    assert not whole.terms()


def test_the_key_explains_the_colours_that_the_counters_have():
    notes = " ".join(provisions(Subject(bundled("dnieper-crossing")), None).table.counter_notes)
    assert all(words in notes for words in ("red is motorized", "yellow band", "interdiction"))
    assert "afloat" not in notes


def test_the_hexes_suit_the_counters_or_a_note_says_so():
    scenario = small_scenario()
    assert [laid_out(scenario, "kit", counter_size=side).hex_size for side in (12.7, 15.875)] == [16, 19]
    assert laid_out(scenario, "kit", hex_size=12).notes == ("Counters of 12.7 mm need hexes of about 16 mm.",)
