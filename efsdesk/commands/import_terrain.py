"""efsdesk import terrain: terrain, hexsides and routes from a map's picture, after the examples that it has."""

import argparse
from itertools import pairwise

from efsdesk.api.names import UsageError, find_space
from efsdesk.board import Board
from efsdesk.commands.answer import Answer, add_output, check_ending, dropped_lines
from efsdesk.editing import drawing
from efsdesk.editing.design import EditError
from efsdesk.editing.files import kind_of, open_sound_source, write_edited
from efsdesk.editing.recognition import proposals
from efsdesk.editing.recognition.proposals import LAYERS, Layer
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.engine.wording import counted, suggestion
from efsdesk.formats import FileError, resolve

_KEYS: dict[Layer, str] = {"terrain": "terrain", "border": "hexsides", "route": "routes"}
_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="FILE", help="a map or scenario that has a picture, and some examples of each kind")
    add_output(parser, "the file to write; it may be FILE")
    for option, metavar, purpose in (
        ("--hex", "KIND=HEX,...", "examples of a terrain, or of clear"),
        ("--hexside", "KIND=HEX/HEX,...", "examples of a river or the like"),
        ("--route", "KIND=HEX/HEX/...,...", "stretches of a road or a railway"),
    ):
        add(option, metavar=metavar, action="append", default=[], help=purpose)
    add("--accept", choices=("sure", "all"), help="mark these proposals as reviewed (default: none)")


def run(args: argparse.Namespace) -> Answer:
    source = open_sound_source(resolve(args.source))
    check_ending(args.output, kind_of(source.design))
    board, words = source.design.board, source.design.words
    if not board.underlays:
        raise FileError.about(source.path, "this map has no picture; import a scan or a VASSAL module first")
    if source.map_file:
        raise FileError.about(source.path, f"its map is a file of its own; give {source.map_path} as FILE")
    board = _with_examples(board, words, args)
    examples = {layer: proposals.examples_of(board, layer) for layer in LAYERS}
    if not any(each.present for each in examples.values()):
        raise UsageError("the map has no examples; paint some in the editor, or give them as in --hex woods=0101,0102")

    from efsdesk.editing.recognition.learning import Learner

    try:
        learner = Learner(board)
    except EditError as error:
        raise FileError.about(source.path, str(error)) from None
    data, lines = {}, [f"Wrote {args.output}"]
    for layer, noun in LAYERS.items():
        guesses = learner.guess(words, layer, examples[layer])
        board = proposals.proposed(board, words, layer, guesses)
        made, sure = proposals.unreviewed(board, layer) & guesses.keys(), proposals.sure_ones(board, layer, guesses)
        accepted = {"sure": sure, "all": made, None: set()}[args.accept]
        board = proposals.accepted(board, layer, accepted)
        doubts = [
            {
                "at": "/".join(map(board.label, spot)),
                "kinds": sorted(guesses[spot].kinds),
                "sure": round(guesses[spot].sureness, 3),
            }
            for spot in proposals.least_sure_first(guesses)
            if spot not in accepted
        ]
        counts = {kind: len(spots) for kind, spots in sorted(examples[layer].present.items())}
        data[_KEYS[layer]] = {"examples": counts, "proposed": len(made), "accepted": len(accepted), "review": doubts}
        taught = ", ".join(f"{kind} {count:,}" for kind, count in counts.items()) or "none"
        lines.append(
            f"Proposed {counted(len(made), noun)}, {len(sure):,} sure, {len(accepted):,} accepted. Examples: {taught}"
        )
        if doubts:
            lines.append("  Least sure: " + ", ".join(str(doubt["at"]) for doubt in doubts[:_LISTED]))
    lines += dropped_lines(write_edited(source.design.with_board(board), source, args.output))
    return Answer({"file": str(args.output), **data}, "\n".join(lines))


def _with_examples(board: Board, words: Vocabulary, args: argparse.Namespace) -> Board:
    given: dict[Layer, list[str]] = {"terrain": args.hex, "border": args.hexside, "route": args.route}
    painted = set[int]()
    for layer, options in given.items():
        known = proposals.titles(words, layer)
        for option in options:
            kind, _, places = (part.strip() for part in option.partition("="))
            if (kind := kind.casefold()) not in known:
                raise UsageError(f'there is no {LAYERS[layer]} kind "{kind}"{suggestion(kind, known)}')
            if not (texts := [text for text in places.split(",") if text.strip()]):
                raise UsageError(f'"{option}" names no hex; write KIND=HEX,HEX')
            for text in texts:
                spaces = [find_space(board, label.strip()) for label in text.split("/")]
                if layer == "terrain":
                    # What was proposed there goes, but a hex may be given several kinds.
                    board = drawing.paint_terrain(
                        drawing.erase_terrain(board, set(spaces) - painted), words, kind, spaces
                    )
                    painted.update(spaces)
                    continue
                steps = list(pairwise(spaces))
                if not steps or any(b not in board.grid.neighbours(a) for a, b in steps):
                    raise UsageError(f'"{text}" is not neighbouring hexes with a slash between, such as 0201/0301')
                board = (drawing.draw_borders if layer == "border" else drawing.draw_route)(board, words, kind, steps)
    return board
