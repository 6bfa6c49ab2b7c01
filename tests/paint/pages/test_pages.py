"""Pages are written to real files and read back."""

import dataclasses
import itertools
import math
import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from efsdesk.board import Board, HexGrid, Name
from efsdesk.formats import FileError
from efsdesk.formats.progress import CancelledError
from efsdesk.paint.output import export, png
from efsdesk.paint.output.options import PAPERS, PRESETS, USUAL, ExportError, Options, millimetres, plain_options
from efsdesk.paint.pages.fans import fan_out
from efsdesk.paint.pages.page import Paper
from efsdesk.paint.pages.rows import Row, height_of, kept_with_next, text_rows
from efsdesk.paint.pens import square
from efsdesk.paint.subject import Subject
from tests.paint.helpers import differing, pixels, varied_board
from tests.paint.pages.helpers import needs, output_of, pdf_image, pdf_text, pdf_words, small_game, small_scenario

poppler = needs("pdftotext", "pdftoppm", "pdfimages", "pdffonts")
AWKWARD = ("Могилёв", "Łódź", "Brașov", '<b>&"', "Griffin")


def written(source, path, options=None, moments=(None,), **changes):
    options = replace(options or Options(), **changes)
    export.write(export.checked(Subject(source), options, path.suffix[1:], moments), path, options.dpi)
    return path


@poppler
@pytest.mark.parametrize("paper", ["a4", "letter", "fit"])
@pytest.mark.parametrize("size", [(3, 11), (30, 30)])
def test_ten_16_mm_hexes_measure_160_mm(tmp_path, paper, size):
    export.export_game(small_game(board=Board(HexGrid(*size)), places={}), tmp_path / "map.pdf", paper=paper)
    words = pdf_words(tmp_path / "map.pdf")[0]
    assert math.dist(words["0101"], words["0111"]) == pytest.approx(160, abs=0.05)
    assert words["0301"][0] - words["0101"][0] == pytest.approx(16 * math.sqrt(3), abs=0.05)


@poppler
@pytest.mark.parametrize("paper", PAPERS)
def test_poster_sheets_laid_edge_to_mark_leave_no_gap(tmp_path, paper):
    grid = HexGrid(34, 27)
    scenario = small_scenario(Board(grid, {"lake": frozenset(range(grid.count))}), {})
    path = written(scenario, tmp_path / "poster.pdf", paper=paper, hex_size=16.0, orientation="portrait")
    *sheets, key = pdf_words(path)
    covered = []
    for number, words in enumerate(sheets, 1):
        # The map's number of any hex on a sheet tells where the sheet lies; its blue pixels, how far it reaches.
        label = min(word for word in words if re.fullmatch(r"\d{4}", word))
        x, y = (value * 0.16 for value in grid.centre(grid.find(label)))
        shift_x, shift_y = x - words[label][0], y - 6.7 - words[label][1]
        shades = pixels(pdf_image(path, 50.8, number))
        rows, columns = (shades[:, :, 2] - shades[:, :, 0] > 30).nonzero()
        covered.append(
            (
                columns.min() / 2 + shift_x,
                rows.min() / 2 + shift_y,
                columns.max() / 2 + shift_x,
                rows.max() / 2 + shift_y,
            )
        )
        (name,) = (
            word for word, (_, down) in words.items() if re.fullmatch(r"[A-Z]\d", word) and down > PAPERS[paper][1] - 16
        )
        assert name in key
    width, height = (value * 0.16 for value in grid.size)
    for x, y in itertools.product(range(1, int(width) - 8, 2), range(1, int(height) - 8, 2)):
        # Each point shares a sheet with the one 7 mm on, so the sheets overlap.
        assert any(
            left <= x and x + 7 <= right and top <= y and y + 7 <= bottom for left, top, right, bottom in covered
        )


@poppler
def test_the_check_bar_is_100_mm_long(tmp_path):
    path = written(
        small_scenario(Board(HexGrid(30, 30)), {}), tmp_path / "poster.pdf", hex_size=16.0, orientation="portrait"
    )
    strip = pixels(pdf_image(path, 254))[2830:2850, 800:, 0] < 128
    assert strip.sum(axis=1).max() == pytest.approx(1000, abs=3)


@poppler
def test_a_pdf_is_all_vectors_and_embeds_its_font(tmp_path):
    path = written(small_game(board=varied_board()), tmp_path / "map.pdf", show=USUAL | {"zoc"})
    assert len(output_of("pdfimages", "-list", path).splitlines()) == 2
    fonts = output_of("pdffonts", path).splitlines()[2:]
    assert fonts
    assert all("RobotoCondensed" in line and " yes " in line for line in fonts)


@needs("pdftoppm", "rsvg-convert")
def test_png_svg_and_pdf_look_alike(tmp_path):
    game, options = small_game(board=varied_board(12, 10)), Options(paper="fit", hex_size=16.0, show=USUAL | {"zoc"})
    picture = QImage(str(written(game, tmp_path / "map.png", options)))
    output_of(
        "rsvg-convert", "-w", picture.width(), "-o", tmp_path / "svg.png", written(game, tmp_path / "map.svg", options)
    )

    def reduced(image):
        image = image.copy(0, 0, picture.width() - 3, picture.height() - 3)
        return image.scaled(picture.size() / 6, mode=Qt.TransformationMode.SmoothTransformation)

    for other in (QImage(str(tmp_path / "svg.png")), pdf_image(written(game, tmp_path / "map.pdf", options), 150)):
        assert abs(other.height() - picture.height()) <= 3
        assert differing(reduced(picture), reduced(other), 45).mean() < 0.004


def awkward_game():
    names = tuple(Name(text, 14 + 24 * index) for index, text in enumerate(AWKWARD[:4]))
    return small_game(board=Board(HexGrid(12, 11), names=names, credits=("Griffin",)), places={}, title="A\x07<i>")


@poppler
def test_names_are_found_in_a_pdf_as_typed(tmp_path):
    text = pdf_text(written(awkward_game(), tmp_path / "map.pdf"))
    assert [name for name in AWKWARD if name not in text] == []


def test_names_stay_text_in_an_svg_that_holds_no_bitmap(tmp_path):
    root = ElementTree.parse(written(awkward_game(), tmp_path / "map.svg")).getroot()
    assert {*AWKWARD, "A <i>"} <= {element.text for element in root.iterfind(".//{*}text")}
    assert not [element for tag in ("b", "i", "image") for element in root.iterfind(f".//{{*}}{tag}")]


def test_an_svg_defines_a_texture_once_however_many_hexes_have_it(tmp_path):
    grid = HexGrid(40, 40)
    scenario = small_scenario(Board(grid, {"woods": frozenset(range(grid.count))}), {})
    assert written(scenario, tmp_path / "map.svg", paper="fit").stat().st_size < 350 * grid.count


def test_a_png_in_strips_is_the_picture_drawn_whole_at_its_stated_dpi(tmp_path, monkeypatch):
    monkeypatch.setattr(png, "_STRIP_PIXELS", 70_000)
    options = Options(paper="fit", hex_size=16.0, dpi=110)
    document = export.checked(Subject(small_game(board=varied_board(12, 10))), options, "png")
    export.write(document, tmp_path / "map.png", 110)
    image = QImage(str(tmp_path / "map.png"))
    assert round(image.dotsPerMeterX() * 0.0254) == 110
    assert differing(image, png.page_image(document.pages[0], 110), 40).mean() < 0.0005


@poppler
@pytest.mark.parametrize(("stacks", "readable"), [("fan", True), ("roster", True), ("top", False)])
def test_units_under_the_top_of_a_stack_can_be_read(tmp_path, stacks, readable):
    words = pdf_words(written(small_game(), tmp_path / "map.pdf", stacks=stacks))[-1]
    assert ({"b2", "b3"} <= words.keys()) == readable


def test_fans_cover_no_counter_and_no_other_fan():
    places = {
        f"b{column}-{row}-{n}": f"{column:02}{row:02}"
        for column in (7, 8)
        for row in range(3, 10)
        for n in range(row // 2 + 1)
    }
    subject = Subject(small_game(board=Board(HexGrid(16, 12)), places=places))
    stacks = subject.snapshot(Options()).picture.stacks
    fans, left_over = fan_out(subject.board, stacks, subject.map_painter("paper").bounds)
    assert (len(fans), left_over) == (len(stacks), [])
    taken = [square(subject.board.grid.centre(space), 80) for space in stacks]
    assert not any(a.intersects(b) for a, b in itertools.combinations(taken + [fan.tray for fan in fans], 2))


@poppler
def test_a_stack_with_no_room_to_fan_goes_to_the_roster(tmp_path):
    game = small_game(board=Board(HexGrid(1, 2)), places={"b1": "0101", "b2": "0101", "r1": "0102"})
    text = pdf_text(written(game, tmp_path / "map.pdf"))
    assert "Unit-b2" in text
    assert "Unit-r1" not in text


@poppler
def test_a_set_up_card_lists_every_unit_over_as_many_pages_as_it_needs(tmp_path):
    places = {f"b{n}": f"{n % 12 + 1:02}{n % 11 + 1:02}" for n in range(150)}
    pages = pdf_words(written(small_game(places=places), tmp_path / "card.pdf", PRESETS["set-up-card"][1]))
    assert len(pages) > 1
    assert {word for page in pages for word in page} >= {*places.values(), *(f"Unit-{id}" for id in places)}
    assert max(y for page in pages for _, y in page.values()) < 290


@poppler
@pytest.mark.parametrize("inches", [1 / 2, 5 / 8])
def test_counters_have_their_size_and_their_backs_are_mirrored(tmp_path, inches):
    options = Options(content="counters", counter_size=inches * 25.4)
    fronts, backs = pdf_words(written(small_scenario(), tmp_path / "counters.pdf", options))
    assert fronts["b2"][0] - fronts["b1"][0] == pytest.approx(inches * 25.4, abs=0.05)
    # A designation is left of its counter's middle on both sides.
    aside = 0.365 * 0.94 * inches * 25.4
    for id in ("b1", "b2", "r1"):
        assert fronts[id][0] + aside == pytest.approx(210 - (backs[f"{id}back"][0] + aside), abs=0.3)
        assert fronts[id][1] == pytest.approx(backs[f"{id}back"][1], abs=0.1)


@poppler
def test_the_marker_sheet_has_the_rulesets_markers(tmp_path):
    assert pdf_text(written(small_scenario(), tmp_path / "markers.pdf", content="markers")).count("Works") > 9


@poppler
def test_the_legend_and_the_numbers_are_those_of_the_region(tmp_path):
    grid = HexGrid(20, 11)
    board = Board(grid, {"woods": frozenset({grid.find("0404")}), "swamp": frozenset({grid.find("1909")})})
    text = pdf_text(
        written(small_game(board=board), tmp_path / "front.pdf", area="front", show=USUAL | {"zoc"}, side="red")
    )
    assert all(word in text for word in ("Woods", "0605", "Reach of red", "Turn 1"))
    assert not any(word in text for word in ("Swamp", "1209", "Reach of blue"))


@poppler
def test_a_planning_map_has_no_counters(tmp_path):
    words = pdf_words(written(small_game(), tmp_path / "plan.pdf", PRESETS["planning"][1]))[0]
    assert "0303" in words
    assert not {"b1", "r1", "Blue", "Turn"} & words.keys()


@poppler
def test_every_turn_shows_where_the_unit_then_stood_and_leaves_the_game_alone(tmp_path):
    game = small_game("0605", "0706", "0807", "0908")
    state, moments = game.state, tuple(moment.done for moment in Subject(game).turns())
    pages = pdf_words(written(game, tmp_path / "turns.pdf", moments=moments))
    for words, label in zip(pages, ("0605", "0807", "0908"), strict=True):
        assert math.dist(words["r1"], words[label]) < 8
    assert game.state is state


@pytest.mark.parametrize("name", ["map.png", "map.svg", "map.pdf"])
@pytest.mark.parametrize("share", [0, 0.6])
def test_cancelling_leaves_no_new_file_and_keeps_the_old(tmp_path, name, share):
    (tmp_path / name).write_text("<svg>old")
    document = export.checked(Subject(small_game()), Options(hex_size=30.0, dpi=40), name[-3:])

    def cancel(done):
        if done >= share:
            raise CancelledError

    with pytest.raises(CancelledError):
        export.write(document, tmp_path / name, 40, cancel)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "<svg>old")]


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_missing_folder_is_reported(tmp_path, kind):
    with pytest.raises(FileError, match=rf"map\.{kind}: it cannot be written"):
        export.export_game(small_game(), tmp_path / "absent" / f"map.{kind}")


@pytest.mark.parametrize(
    ("kind", "paper", "size"),
    [("png", "fit", "100mm"), ("png", "fit", "400px"), ("pdf", "fit", "2in"), ("pdf", "a4", "60mm")],
)
def test_an_impossible_size_is_refused_with_one_that_works(kind, paper, size):
    subject = Subject(small_scenario(Board(HexGrid(200, 150)), {}))
    with pytest.raises(ExportError, match="would work") as refused:
        export.checked(subject, plain_options(kind, hex_size=size, paper=paper), kind)
    offered = re.search(r"hex size of (\S+)", str(refused.value))[1]
    assert export.checked(subject, plain_options(kind, hex_size=offered, paper=paper), kind).pages
    with pytest.raises(ExportError):
        export.checked(
            subject, plain_options(kind, hex_size=f"{float(offered[:-2]) * 1.05}{offered[-2:]}", paper=paper), kind
        )


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_every_preset_draws_something_on_every_page(preset, orientation):
    board = dataclasses.replace(varied_board(12, 10, orientation), km_per_hex=0.25)
    for page in export.checked(Subject(small_game(board=board)), PRESETS[preset][1], "pdf").pages:
        assert (pixels(png.page_image(page, 40)) < 200).mean() > 0.002


@pytest.mark.parametrize(
    ("text", "length"), [("16mm", 16), (" 16 MM", 16), ("1,6cm", 16), ("5/8in", 15.875), ('.5"', 12.7), ("96px", 25.4)]
)
def test_lengths_are_read_as_people_write_them(text, length):
    assert millimetres(text) == pytest.approx(length)


@pytest.mark.parametrize("text", ["", "16", "-3mm", "nanmm", "1/0in", "16 miles"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(ExportError, match="not a length"):
        millimetres(text)


def test_lines_that_keep_together_fill_their_pages_when_they_need_several():
    combat = kept_with_next(text_rows("word " * 4000, 190))
    pages = Paper(210, 297).paginated([], [*combat, Row(1.5)], "Turn 1")
    assert len(pages) == math.ceil(height_of(combat) / 273)


def test_a_gap_at_the_end_starts_no_page():
    assert len(Paper(210, 297).paginated([], [Row(273, [lambda surface: None]), Row(1.5)], "Card")) == 1
