"""Drawing on the map: by mouse and by keys, undone in order with the moves, saved and printed."""

import json
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QImage

from efsdesk.cli import main
from efsdesk.engine.journal import MapNote
from efsdesk.formats import FileError, open_file, read_save
from efsdesk.formats.save_changes import read_unpacked
from efsdesk.formats.save_comparing import is_further_on
from efsdesk.formats.saves import encode_save
from efsdesk.paint.map_notes import INKS
from efsdesk.paint.staff_arrow import arrow_shape

MARKUP = "<b>Днепр</b> & co"


def notes(table):
    return table.game.journal.map_notes


def hexes(table, note):
    return [table.label(table.page.canvas.shape.space_at(*point)) for point in note.points]


def stroke(table, *labels):
    table.show(*labels)
    table.down(table.hex(labels[0]))
    for label in labels[1:]:
        table.hover(label)
    table.drop(labels[-1])


def write(table, text):
    table.page.notes.bar.content.words.insert(text)
    table.keys("Return")


def test_an_arrow_is_drawn_bent_moved_and_deleted_and_no_counter_moves(table):
    table.press("Draw")
    stroke(table, "1010", "1208", "1410")
    assert hexes(table, notes(table)[0]) == ["1010", "1208", "1410"]
    stroke(table, "1410", "1411")
    assert hexes(table, notes(table)[0]) == ["1010", "1208", "1411"]
    table.keys(*["Down"] * 4)
    table.press("Red")
    assert (hexes(table, notes(table)[0]), notes(table)[0].ink) == (["1011", "1209", "1412"], "red")
    table.keys("Del")
    assert (notes(table), table.game.done) == ((), 0)


def test_a_label_is_written_dragged_and_deleted_by_losing_its_words(table):
    table.keys("Alt+3")
    table.click_hex("0910")
    write(table, MARKUP)
    table.keys("Esc")
    table.carry(table.hex("0910") + QPoint(30, 0), table.hex("0911") + QPoint(30, 0))
    table.up(table.hex("0911") + QPoint(30, 0))
    assert [(note.text, hexes(table, note)) for note in notes(table)] == [(MARKUP, ["0911"])]
    table.keys("Return", "Backspace", "Return")
    assert notes(table) == ()


def test_a_line_by_keyboard_alone(table):
    table.keys("Alt+2", "Return", "Return", "Down", "Down", "Return", "Return")
    (line,) = notes(table)
    assert (line.kind, line.points[1][1] - line.points[0][1]) == ("line", 200)
    table.keys("Esc", "]", "2", "Right")
    assert notes(table)[0].points == (line.points[0], (line.points[1][0] + 25, line.points[1][1]))
    table.keys("Esc", "Esc")
    assert not table.page.notes.bar.is_open()


def test_undo_and_redo_take_notes_and_moves_in_their_order(table):
    session, first, second = table.page.session, MapNote("label", ((1, 1),), "a"), MapNote("label", ((9, 9),), "b")
    session.draw((first,))
    table.drag("1010", "0910")
    session.draw((first, second))
    stages = [(0, 0), (0, 1), (1, 1), (1, 2)]
    for key, expected in [*(("Ctrl+Z", stage) for stage in stages[-2::-1]), *(("Ctrl+Y", s) for s in stages[1:])]:
        table.keys(key)
        assert (table.game.done, len(notes(table))) == expected


def test_a_note_for_one_side_is_hidden_from_the_other_and_outlives_its_clearing(table):
    table.keys("D")
    table.press("My side only")
    stroke(table, "1010", "1208")
    table.press("Done")
    assert [note.side for note in table.page.session.map_notes] == ["axis"]
    while table.game.side == "axis":
        table.go_on()
    assert table.page.session.map_notes == []
    next(command for command in table.page.commands() if command.text == "Delete all notes").run()
    assert len(notes(table)) == 1


def saved_with(path, *drawn):
    game = open_file("dnieper-crossing").game(1)
    game.journal = replace(game.journal, map_notes=drawn)
    path.write_bytes(encode_save(game))
    return path


def test_a_save_keeps_them_and_one_without_them_is_not_further_on(tmp_path):
    note = MapNote("arrow", ((100, 100), (500, 300)), MARKUP, "red", turn=1)
    noted, bare = saved_with(tmp_path / "a.efsgame", note), saved_with(tmp_path / "b.efsgame")
    assert read_save(noted).journal.map_notes == (note,)
    assert b"map_notes" not in bare.read_bytes()
    assert is_further_on(noted.read_bytes(), bare)
    assert not is_further_on(bare.read_bytes(), noted)


@pytest.mark.parametrize("fault", [{"points": []}, {"points": [[1e30, 0]]}, {"ink": "url(x)"}, {"text": "x" * 201}])
def test_a_damaged_note_is_named(tmp_path, fault):
    path = saved_with(tmp_path / "a.efsgame", MapNote("line", ((1, 1), (200, 2))))
    save = json.loads(read_unpacked(path))
    save["game"]["journal"]["map_notes"][0] |= fault
    path.write_text(json.dumps(save))
    with pytest.raises(FileError, match=r"map_notes\[0\]"):
        read_save(path)


def test_they_are_printed_as_text_unless_hidden_or_for_one_side(qapp, tmp_path):
    drawn = MapNote("arrow", ((100, 100), (700, 300)), MARKUP), MapNote("label", ((400, 600),), "Secret", side="axis")
    path = saved_with(tmp_path / "a.efsgame", *drawn)

    def printed(name, *options):
        assert main(["export", str(path), "-o", str(tmp_path / name), "--hex-size", "20px", *options]) == 0
        return tmp_path / name

    words = "".join(ElementTree.parse(printed("a.svg")).getroot().itertext())
    assert "".join(MARKUP.split()) in "".join(words.split())
    assert "Secret" not in words
    assert QImage(str(printed("a.png"))) != QImage(str(printed("b.png", "--hide", "notes")))


def test_a_staff_arrow_tapers_from_its_tail_and_ends_at_its_last_point():
    shape = arrow_shape([(0, 0), (250, 0), (500, 0)], 50)

    def breadth(x):
        return sum(shape.contains(QPointF(x, y)) for y in range(-60, 60))

    assert breadth(30) > breadth(200) > breadth(420) < breadth(450)
    assert shape.boundingRect().right() == pytest.approx(500)
    assert arrow_shape([(5, 5), (5, 5)]).isEmpty()


def test_a_grey_map_prints_them_in_grey(qapp, tmp_path):
    path = saved_with(tmp_path / "a.efsgame", MapNote("arrow", ((100, 100), (700, 300)), "Here", "red"))
    assert main(["export", str(path), "-o", str(tmp_path / "a.svg"), "--hex-size", "20px", "--theme", "grey"]) == 0
    drawing = (tmp_path / "a.svg").read_text()
    assert "Here" in drawing
    assert INKS["red"] not in drawing
