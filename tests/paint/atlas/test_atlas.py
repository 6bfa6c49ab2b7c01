"""Situation maps, the after-action report and its animation."""

import dataclasses
import gc
import math
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

import efsdesk
from efsdesk.board import Board, HexGrid, Name
from efsdesk.board.underlay import Underlay
from efsdesk.cli import main
from efsdesk.engine.journal import MapNote
from efsdesk.formats import open_file, write_save
from efsdesk.formats.progress import CancelledError
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.paint.atlas.campaign_map import CampaignMap
from efsdesk.paint.atlas.marks import Words, paint_unit
from efsdesk.paint.atlas.sheet import plan_sheet
from efsdesk.paint.atlas.situation_page import action_of
from efsdesk.paint.atlas.story import Story
from efsdesk.paint.atlas.thrusts import March, thrusts
from efsdesk.paint.output.export import checked, write
from efsdesk.paint.output.options import PRESETS
from efsdesk.paint.output.png import page_image
from efsdesk.paint.pens import polyline
from efsdesk.paint.subject import Subject
from tests.paint.pages.helpers import needs, pdf_text, small_game, small_scenario

pytestmark = pytest.mark.usefixtures("qapp")
SITUATION = PRESETS["situation"][1]


@pytest.fixture(scope="module")
def crossing():
    """Into turn 2, with one unit gone as far east as it could."""
    game = open_file("aldwater").game(1)
    centre = game.scenario.board.geometry.centre
    unit = next(piece.id for piece in game.seen.placed(game.side))
    lit = game.pick_up([unit]).lit
    game.act(lit[max(lit, key=centre)].action)
    while game.state.turn < 2:
        game.act(PassivePlayer("").choose(game.rules, game.seen, game.prompt()))
    notes = (
        MapNote("label", ((300, 700),), "Open flank", turn=1),
        MapNote("label", ((900, 700),), "Feint", side="blue"),
    )
    game.journal = replace(game.journal, map_notes=notes)
    return game, unit


@pytest.fixture
def save(crossing, tmp_path):
    write_save(crossing[0], tmp_path / "game.efsgame")
    return str(tmp_path / "game.efsgame")


def sizes_of_text(path):
    """In points, of each run of text on the first page."""
    sizes, font = [], [0.0]

    def visit(operator, operands, graphics, text):
        if operator == b"Tf":
            font[0] = float(operands[1])
        elif operator in (b"Tj", b"TJ"):
            sizes.append(font[0] * math.hypot(*graphics[2:4]) * math.hypot(*text[2:4]))

    PdfReader(path).pages[0].extract_text(visitor_operand_before=visit)
    return sizes


@pytest.mark.parametrize("name", ["smolensk", "europa-cherbourg", "north-sea"])
def test_no_text_on_a_situation_map_is_under_6_points(name, tmp_path, monkeypatch):
    # The terrain has no lettering here, and is most of the time that it takes to read the file.
    monkeypatch.setattr("efsdesk.paint.atlas.backdrop._PLAIN_HEX", 99)
    assert main(["export", name, "-o", str(tmp_path / "map.pdf"), "--preset", "situation"]) == 0
    sizes = sizes_of_text(tmp_path / "map.pdf")
    assert len(sizes) > 300
    assert 6 <= min(sizes) < 6.5


@pytest.mark.parametrize("more", ["--stacks=fan", "--stacks=roster", "--stacks=top", "--show=strengths"])
def test_nor_is_any_however_stacks_are_shown(more, tmp_path, monkeypatch):
    monkeypatch.setattr("efsdesk.paint.atlas.backdrop._PLAIN_HEX", 99)
    assert main(["export", "europa-cherbourg", "-o", str(tmp_path / "map.pdf"), more]) == 0
    assert min(sizes_of_text(tmp_path / "map.pdf")) >= 6


@pytest.mark.parametrize("hex_size", [8, 14])
def test_a_stack_to_be_fanned_is_on_a_tray_or_in_the_roster(hex_size):
    subject, options = Subject(open_file("dnieper-crossing").scenario), replace(PRESETS["situation"][1], stacks="fan")
    scene = CampaignMap(subject, options, None, subject.map_painter("paper").bounds, hex_size)
    listed, fanned = set(scene.rostered()), {fan.space for fan in scene.fans}
    assert bool(fanned) == (hex_size == 14)
    assert listed | fanned == {space for space, stack in scene.stacks.items() if len(stack) > (hex_size == 14)}
    assert scene.front
    assert not any(fan.tray.contains(*point) for fan in scene.fans for line in scene.front for point in line)


def test_the_measure_finds_the_small_print_of_counters_at_a_given_size(tmp_path):
    assert main(["export", "aldwater", "-o", str(tmp_path / "map.pdf"), "--hex-size", "12mm"]) == 0
    assert min(sizes_of_text(tmp_path / "map.pdf")) < 6


def test_the_map_fills_the_page_and_no_name_covers_another_or_the_front():
    subject = Subject(open_file("smolensk").scenario)
    sheet = plan_sheet(subject, SITUATION, action_of(subject, SITUATION, [None]), (48, 44))
    assert sheet.frame.width() * sheet.frame.height() > 0.66 * 297 * 210
    scene = CampaignMap(subject, SITUATION, None, sheet.area, sheet.hex_size)
    painted = [(getattr(getattr(mark, "func", None), "__self__", None), mark) for mark in scene.marks[1]]
    boxes = {mark.args[0].getRect(): (words, mark.args[0]) for words, mark in painted if isinstance(words, Words)}
    assert {("Smolensk",), ("20th Army",)} <= {words.lines for words, _ in boxes.values()}
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(boxes.values(), 2))
    assert scene.front
    assert not any(box.contains(*point) for _, box in boxes.values() for line in scene.front for point in line)


@pytest.mark.parametrize(("opacity", "named"), [(100, False), (60, True)])
def test_a_scanned_board_keeps_its_own_lettering(opacity, named, tmp_path):
    Image.new("RGB", (60, 60), "#ccddcc").save(tmp_path / "scan.png")
    scan = Underlay(str(tmp_path / "scan.png"), (60, 60), (0, 0), (10, 0), (0, 10), opacity)
    board = Board(HexGrid(6, 6), names=(Name(text="Ourtown", space=21),), underlays=(scan,))
    document = checked(Subject(small_scenario(board)), PRESETS["situation"][1], "pdf")
    write(document, tmp_path / "map.pdf", 150, lambda share: None)
    assert ("Ourtown" in " ".join(page.extract_text() for page in PdfReader(tmp_path / "map.pdf").pages)) == named


def test_counters_without_strengths_still_have_symbols():
    subject = Subject(small_game())
    scene = CampaignMap(subject, SITUATION, None, subject.map_painter("paper").bounds, 6)
    assert sum(getattr(mark, "func", None) is paint_unit for mark in scene.marks[1]) == 2


def test_a_march_runs_from_where_the_unit_stood_when_the_turn_began(crossing):
    game, unit = crossing
    subject, centre = Subject(game), game.scenario.board.geometry.centre
    (march,) = Story(subject, None, 1).marches
    ends = (centre(view.pieces[unit].space) for view in (game.view_at(0), game.view(None)))
    assert (march.points[0], march.points[-1]) == tuple(ends)
    assert not Story(subject, None, 2).marches
    assert not Story(subject, None, None).marches


def test_a_formation_has_one_arrow_unless_it_splits_and_arrows_do_not_cross():
    def march(formation, start, end, strength=5):
        return March(0, formation, "advance", (start, end), strength)

    together = [march("A", (0, y), (1500, y)) for y in (0, 100, 200)]
    assert [each.strength for each in thrusts(together, 17)] == [15]
    assert len(thrusts([*together, march("A", (0, 300), (600, 1500))], 17)) == 2
    strong, weak = thrusts([march("A", (0, 500), (1500, 500), 20), march("B", (700, 0), (700, 1500))], 17)
    assert polyline(weak.points).controlPointRect().top() >= strong.points[0][1]
    assert weak.points[-1] == pytest.approx((700, 1500))


@needs("pdftotext")
@pytest.mark.parametrize("more", [[], ["--hex-size", "16mm", "--paper", "fit"]])
def test_since_dates_the_earlier_front_and_no_secret_note_is_printed(save, tmp_path, more):
    texts = []
    for since in ([], ["--since", "1"]):
        assert main(["export", save, "-o", str(tmp_path / "map.pdf"), "--hide", "legend", *since, *more]) == 0
        texts.append(pdf_text(tmp_path / "map.pdf"))
    assert ["Turn 1" in text for text in texts] == [False, True]
    assert "Open flank" in texts[1]
    assert "Feint" not in texts[1]


@pytest.mark.parametrize("turn", ["3", "-1"])
def test_a_turn_that_has_not_begun_is_refused(save, tmp_path, turn, capsys):
    assert main(["export", save, "-o", str(tmp_path / "map.pdf"), "--since", turn]) == 2
    assert "from 1 to 2" in capsys.readouterr().err
    assert not (tmp_path / "map.pdf").exists()


@needs("pdftotext")
def test_the_api_takes_the_turn(save, tmp_path):
    efsdesk.load(save).export(tmp_path / "map.pdf", since=1)
    assert "operations since Turn 1" in pdf_text(tmp_path / "map.pdf")


def test_a_report_stores_its_terrain_once_and_keeps_one_map_at_a_time(tmp_path):
    game = small_game(*["0605", "0706"] * 3)
    document = checked(Subject(game), PRESETS["after-action"][1], "pdf")
    gc.collect()
    reader = PdfReader(write(document, tmp_path / "report.pdf", 72)[0])
    assert [each.title for each in reader.outline] == [
        "The campaign",
        "The start",
        *(f"Turn {n}" for n in (1, 2, 3, 4)),
    ]
    assert len({ref.idnum for page in reader.pages for ref in page["/Resources"]["/XObject"].values()}) == 1
    assert sum(type(each) is CampaignMap for each in gc.get_objects()) <= 2


@needs("pdftotext")
def test_a_long_note_runs_on_to_another_page(tmp_path):
    game = small_game("0605")
    game.journal = game.journal.noted(1, "\n".join(f"Thought {n}." for n in range(150)))
    text = pdf_text(write(checked(Subject(game), PRESETS["after-action"][1], "pdf"), tmp_path / "report.pdf", 72)[0])
    assert all(f"Thought {n}." in text for n in range(150))
    assert "Turn 1, continued" in text


def test_the_shared_terrain_is_mended_where_play_has_changed_the_map(monkeypatch):
    subject = Subject(small_game("0605", "0706"))
    lake = subject.board.geometry.find("0404")
    flooded = dataclasses.replace(subject.board, terrain={"sea": frozenset({lake})})
    before = page_image(checked(subject, PRESETS["animation"][1], "gif").pages[1], 30)
    monkeypatch.setattr(subject, "board_at", lambda done: flooded if done else subject.board)
    assert page_image(checked(subject, PRESETS["animation"][1], "gif").pages[1], 30) != before


def test_each_frame_of_an_animation_is_its_page_and_it_can_be_stopped(tmp_path):
    document = checked(Subject(small_game("0605", "0906")), PRESETS["animation"][1], "gif")
    with Image.open(write(document, tmp_path / "game.gif", 40)[0]) as animation:
        assert (animation.n_frames, animation.info["loop"]) == (len(document.pages), 0)
        animation.seek(2)
        page_image(document.pages[2], 40).save(str(tmp_path / "page.png"))
        with Image.open(tmp_path / "page.png") as page:
            assert max(ImageStat.Stat(ImageChops.difference(animation.convert("RGB"), page)).rms) < 4

    def stop(share):
        if share > 0.4:
            raise CancelledError

    with pytest.raises(CancelledError):
        write(document, tmp_path / "stopped.gif", 40, stop)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.gif", "page.png"]
