"""Pieces coming onto the map, going off it and losing steps, with all that follows."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.scoring.casualties import count_loss
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Boxed, Entered, How, announce
from efsdesk.rules.efs.situation import Play
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.efs.victory import score_lost_hq, score_lost_steps
from efsdesk.rules.hexwar.ownership import taken_by

_BOX_NAMES = {terms.CADRE: "the Cadre Box", terms.ELIMINATED: "the Eliminated Box"}


def enter(play: Play, id: str, path: Sequence[Space], how: How, facing: Space | None = None) -> None:
    """Put a piece at the end of a path of hexes that it has entered."""
    now, piece = play.now, play.piece(id)
    if now.profile(piece).combat:
        play.paint(terms.OWNER, taken_by(now, piece.side, path))
    for space in path:
        for other in now.at(space):
            if other.side == foe(piece.side) and now.profile(other).supply:
                play.log(f"{now.name(other)} is lost as the enemy enters its hex", "ASP-6", space=space)
                to_box(play, other.id, terms.POOL)
    play.note_passage(id, path)
    play.update(id, space=path[-1], box="", facing=facing)
    announce(play, Entered(id, path, how))


def to_box(play: Play, id: str, box: str) -> None:
    """It keeps only the marks that say what the counter is."""
    piece = play.piece(id)
    kept = tuple(
        mark for mark in piece.marks if mark in (terms.UNTRIED, terms.NON_OP) or mark.startswith(terms.COUNTER)
    )
    play.put(Piece(id, piece.side, box=box, losses=piece.losses, marks=kept))
    announce(play, Boxed(id))


def lose_step(play: Play, id: str, *rules: str, surrounded: bool = False) -> None:
    now, piece = play.now, play.piece(id)
    if now.steps(piece) == 1:
        destroy(play, id, *rules, "RES-2", for_good=surrounded)
        return
    play.put(replace(piece, losses=piece.losses + 1))
    play.log(f"{now.name(piece)} loses a step: now {play.now.values(play.piece(id))}", *rules, space=piece.space)
    count_loss(play, id, 1, destroyed=False)
    score_lost_steps(play, piece, 1)


def destroy(play: Play, id: str, *rules: str, for_good: bool = False) -> None:
    """RES-2: to the Cadre Box, or `for_good` to the Eliminated Box, unless its own rules say otherwise."""
    now, piece = play.now, play.piece(id)
    profile = now.profile(piece)
    box = terms.ELIMINATED if for_good else terms.CADRE
    if profile.supply:
        box = terms.POOL
    for grave, rule in profile.graves:
        box, rules = grave, (*rules, rule)
    names = _BOX_NAMES | {name: title for special in profile.specials for name, title in special.boxes.items()}
    destination = f", and goes to {names[box]}" if box in names else ""
    play.log(f"{now.name(piece)} is destroyed{destination}", *rules, space=piece.space)
    if not profile.supply:
        count_loss(play, id, max(1, now.steps(piece)), destroyed=True)
    score_lost_steps(play, piece, now.steps(piece))
    if profile.hq:
        score_lost_hq(play, piece)
    to_box(play, id, box)
