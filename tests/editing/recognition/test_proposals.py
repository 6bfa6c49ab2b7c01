from dataclasses import replace

import pytest
from PIL import Image

from efsdesk.board import Board, link
from efsdesk.board.review import Review
from efsdesk.editing import drawing
from efsdesk.editing.design import Design
from efsdesk.editing.recognition import proposals
from efsdesk.editing.recognition.proposals import Guess
from efsdesk.editing.reshaping import Frame, reframed
from efsdesk.formats.pictures.pixels import decode_picture
from efsdesk.rules import ruleset
from tests.editing.recognition.pictures import GRID, RIVER

WORDS = ruleset("efs").vocabulary
A, B, C = RIVER[:3]


def guesses(kind, *spots):
    return dict.fromkeys(spots, Guess(frozenset([kind]), 1))


@pytest.fixture
def board():
    """With a river drawn on A, and proposed on B and C."""
    drawn = drawing.draw_borders(Board(GRID), WORDS, "river", [A])
    return proposals.proposed(drawn, WORDS, "border", guesses("river", B, C))


def test_a_proposal_is_no_example_and_gives_way_to_the_next(board):
    assert proposals.examples_of(board, "border").present == {"river": {A}}
    assert proposals.proposed(board, WORDS, "border", guesses("canal", C)).borders == {"river": {A}, "canal": {C}}
    assert proposals.proposed(board, WORDS, "border", {}, spare=[B]).borders == {"river": {A, B}}


def test_drawing_over_a_proposal_or_erasing_it_makes_an_example(board):
    board = drawing.erase_borders(drawing.draw_borders(board, WORDS, "canal", [B]), [C[::-1]])
    assert proposals.examples_of(board, "border") == ({"river": {A}, "canal": {B}}, {"river": {C}})
    assert not proposals.unreviewed(board, "border")


def test_what_is_erased_after_it_was_accepted_is_not_proposed_again(board):
    board = replace(proposals.accepted(board, "border", [B]), terrain={"woods": frozenset([1, 2])}, unreviewed={1, 2})
    after = proposals.with_erasures_kept(board, drawing.erase_terrain(drawing.erase_borders(board, [B]), [1]))
    assert (after.border_review.rejected, after.unreviewed) == ({"river": {B}}, {2})


def test_a_proposed_line_faces_the_way_of_its_examples():
    board = drawing.draw_borders(Board(GRID), WORDS, "fortified-line", [A[::-1] if A[0] % 12 == 5 else A])
    board = proposals.proposed(board, WORDS, "border", guesses("fortified-line", B))
    assert [front % 12 for front, _ in board.borders["fortified-line"]] == [6, 6]


def test_the_review_moves_with_the_map(board):
    moved = reframed(Design.new(ruleset("efs"), board), Frame(-2, 0, 14, 9)).board
    shifted = {link(*(space + 2 * (space // 12 + 1) for space in pair)) for pair in (B, C)}
    assert moved.border_review == Review({"river": frozenset(shifted)})


def test_a_picture_is_read_upright_and_on_white(tmp_path):
    image, tags = Image.new("RGB", (40, 20), "black"), Image.Exif()
    image.paste("red", (0, 0, 20, 20))
    tags[274] = 6
    image.save(tmp_path / "turned.jpg", exif=tags)
    upright = decode_picture(tmp_path / "turned.jpg", (10, 20))
    assert upright.getpixel((5, 2))[0] > 200 > upright.getpixel((5, 17))[0]
    Image.new("RGBA", (4, 4)).save(tmp_path / "clear.png")
    Image.new("I;16", (4, 4), 0x8000).save(tmp_path / "deep.png")
    pixels = [decode_picture(tmp_path / name, (2, 2)).getpixel((0, 0)) for name in ("clear.png", "deep.png")]
    assert pixels == [(255, 255, 255), (128, 128, 128)]
