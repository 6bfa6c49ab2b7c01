"""Bridge units (BRG-1 to BRG-7, VAR-1). The option that overrules BRG-7 is in `blown_bridges.py`."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from efsdesk.board import Border, Space, link
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Badge, Symbol, Tray
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Reminder, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.announcements import Added, Announcement, Began, Boxed, Entered
from efsdesk.rules.efs.boxes import enter, to_box
from efsdesk.rules.efs.profile import NON_COMBAT
from efsdesk.rules.efs.show.faces import counter
from efsdesk.rules.efs.situation import Crossing, Play, Situation, SpansRivers
from efsdesk.rules.efs.special.base import Deed, Special, report, special_refusal, special_warnings
from efsdesk.rules.efs.supply import unsupplied_hex
from efsdesk.rules.efs.terms import COUNTER, PHASE, SIDES, foe
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Quality

_RULEBOOK = """
# Bridge units
BRG-1 (sourced, reading) Both sides have bridge units. The counter's arrow points at one river or major-river hexside of
    its hex; crossing that hexside costs nothing extra for the river. Reading: for its own side, in both directions and
    in any weather, the hexside counts as bridged for movement, supply and retreat. It is no road, and changes neither
    ZOCs nor combat.
BRG-2 (sourced, reading) Placing a bridge unit takes only a hex in General Supply; the formation printed on it does not
    matter. Reading: the hex needs a river hexside and no enemy unit, and supply is traced without this bridge.
BRG-3 (sourced) A side has at most two bridge units on each map sheet. A scenario that names no sheets is one sheet.
BRG-4 (sourced, reading) Each bridge unit may be placed or moved once in each of its side's Movement Phases, at any
    moment of it. Units may cross at the old site before the move, and others at the new site after it. Reading: the
    Motorized Phase counts as one, but only for a bridge unit already on the map; turning the arrow is that one move.
BRG-5 (sourced, reading) A bridge unit cannot be placed within Command Range of a non-op HQ, and cannot leave a hex
    within that range. Reading: only Soviet HQs go non-op, and they hinder only Soviet units.
BRG-6 (sourced) A bridge unit is never captured, destroyed or retreated. When an enemy unit enters its hex it goes off
    the map, and may return in its owner's regular Movement Phase.
BRG-7 (sourced) The map's own bridges cannot be blown.
"""
_BUILT_SLOWLY = Variant(
    "VAR-1",
    "supply-phase-bridges",
    title="Bridge units take time to build",
    help="Placed in the Supply phase, and open later in the turn",
    changes=("BRG-1", "BRG-4", "BRG-6"),
    standing=("borrowed", "reading"),
    text="A bridge unit is placed, moved or taken up only in the Supply phase, and is placed unfinished. It opens at "
    "the start of its owner's regular Movement phase on a river, or of its owner's Engineering phase on a major "
    "river.",
    note="From a later revision of the classic rules. One that a scenario sets up on the map is open.",
)
_ART = Symbol(framed=False, points=True, line="M -36,-29 -27,-21 13,-21 22,-29 M -36,29 -27,21 13,21 22,29", width=5.5)

TRAY = "bridges"
_SHIFTED = PHASE + "bridged"
_DRIVEN_OFF = COUNTER + "driven-off"
_UNFINISHED = "unfinished"
_MOST_ON_A_SHEET = 2


def _bridges(now: Situation, side: str) -> list[Piece]:
    return _is_bridge(now, side).pieces


@per_piece
def _is_bridge(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and now.unit(piece).type == "bridge"


def _on_sheet(now: Situation, side: str, space: Space) -> list[Piece]:
    """The side's bridge units on the map sheet of this hex."""
    placed = (piece for piece in _bridges(now, side) if piece.space is not None)
    return [piece for piece in placed if now.sheet(where(piece)) == now.sheet(space)]


def _banks(now: Situation, space: Space) -> list[Space]:
    return [near for near in now.grid.neighbours(space) if Quality.RIVER in now.terrain.between(space, near)]


def _untimely(now: Situation, piece: Piece) -> Refusal | None:
    if _BUILT_SLOWLY.is_on(now):
        text = "A bridge unit is placed or moved in the Supply phase"
        return None if now.acting(piece.side, "supply") else refuse(text, "VAR-1")
    if not now.acting(piece.side, "movement", "motorized"):
        return refuse("A bridge unit is placed or moved in its side's movement phases", "BRG-4")
    if piece.space is None and now.phase.kind != "movement":
        returning = ["BRG-6"] if _DRIVEN_OFF in piece.marks else []
        return refuse("It comes onto the map only in the regular Movement phase", "BRG-4", *returning)
    return None


def _opening_phase(now: Situation, space: Space, facing: Space | None) -> str:
    """VAR-1."""
    major = facing is not None and Quality.MAJOR_RIVER in now.terrain.between(space, facing)
    return "engineering" if major else "movement"


def _stuck(now: Situation, piece: Piece) -> Refusal | None:
    if refusal := _untimely(now, piece):
        return refusal
    if _SHIFTED in piece.marks:
        return refuse("It has been placed or moved in this phase", "BRG-4")
    if piece.space is not None and (hq := command.paralysed(now, piece.space, piece.side)):
        return refuse(f"It cannot leave the range of the non-op {now.name(hq)}", "BRG-5")
    return special_refusal(now, piece, "move")


def _site(now: Situation, piece: Piece, space: Space) -> Target | Refusal:
    banks = [bank for bank in _banks(now, space) if (space, bank) != (piece.space, piece.facing)]
    if not banks:
        lacking = "other river hexside" if space == piece.space else "river hexside"
        return refuse(f"{now.board.title(space)} has no {lacking}", "BRG-2")
    facings = {bank: LayBridge(piece.id, space, bank) for bank in banks}
    return together(_bars(now, piece, space)) or Target(facings[banks[0]], facings=facings)


def _bars(now: Situation, piece: Piece, space: Space) -> Iterator[Refusal | None]:
    side, title = piece.side, now.board.title(space)
    if any(other.side != side for other in now.at(space)):
        yield refuse(f"The enemy is in {title}", "BRG-2")
    if sum(other.id != piece.id for other in _on_sheet(now, side, space)) >= _MOST_ON_A_SHEET:
        yield refuse(f"A side has at most {_MOST_ON_A_SHEET} bridge units on a map sheet", "BRG-3")
    if hq := command.paralysed(now, space, side):
        yield refuse(f"{title} is in range of the non-op {now.name(hq)}", "BRG-5")
    yield unsupplied_hex(now, side, space, "BRG-2", without=piece.id if piece.space is not None else "")


@cached
def _sites(now: Situation, piece: Piece) -> Sites:
    def tip(space: Space) -> Tip:
        lines = ("Then choose the hexside",) if _banks(now, space)[1:] else ()
        return Tip(f"Bridge in {now.board.title(space)}", lines, special_warnings(now, [piece], [space]))

    shores = (space for pair in now.terrain.hexsides(Quality.RIVER) for space in pair)
    return Sites("Drop it on a lit river hex", shores, lambda space: _site(now, piece, space), tip)


class LayBridge(PhaseAction[Situation], frozen=True):
    piece: str
    space: Space
    facing: Space

    def perform(self, play: Play) -> None:
        now, piece = play.now, play.piece(self.piece)
        verb, rules = ("is placed", ["BRG-2"]) if piece.space is None else ("moves", ["BRG-2", "BRG-4"])
        hexside = f"{now.board.title(self.space)} to {now.board.title(self.facing)}"
        text, marks = f"spans the river from {hexside}", [_SHIFTED]
        if _BUILT_SLOWLY.is_on(now):
            phase = _opening_phase(now, self.space, self.facing).capitalize()
            text, rules = f"will span the river from {hexside} in its {phase} phase", ["BRG-2", "VAR-1"]
            marks.append(_UNFINISHED)
        play.log(f"{now.name(piece)} {verb}, and {text}", *rules, space=self.space)
        play.unmark([piece.id], _DRIVEN_OFF, _UNFINISHED)
        enter(play, piece.id, [self.space], "placed", self.facing)
        play.mark([piece.id], *marks)


class TakeUpBridge(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        report(play, piece, "is taken up", "BRG-4")
        to_box(play, piece.id, TRAY)
        play.mark([piece.id], _SHIFTED)


def _placeable(now: Situation, side: str) -> int:
    room = _MOST_ON_A_SHEET * max(1, len(now.grid.sheets)) - sum(p.space is not None for p in _bridges(now, side))
    return max(0, min(room, sum(_SHIFTED not in piece.marks for piece in now.boxed(TRAY, side))))


def _open(play: Play, phase: str, side: str) -> None:
    now = play.now
    for piece in _bridges(now, side):
        building = _UNFINISHED in piece.marks and piece.space is not None
        if building and _opening_phase(now, where(piece), piece.facing) == phase:
            play.unmark([piece.id], _UNFINISHED)
            report(play, piece, "opens", "VAR-1")


def _settle(play: Play, id: str) -> None:
    """Off the map a bridge unit waits in its tray; on it, it faces a river."""
    piece = play.piece(id)
    if piece.box in (terms.ARRIVING, terms.CADRE, terms.ELIMINATED):
        play.update(id, box=TRAY)
    elif piece.space is not None and piece.facing is None:
        play.update(id, facing=next(iter(_banks(play.now, where(piece))), None))


class Bridges(SpansRivers, Special):
    rulebook = _RULEBOOK
    variants = (_BUILT_SLOWLY,)
    kinds = {"bridge": replace(NON_COMBAT, label="Bridge unit", symbol="bridge", art=_ART)}
    words = {
        "bridge": Word(in_names=("pontoon",), keys=("facing",), lacks=("values", "back")),
        _UNFINISHED: Word(needs=("bridge",)),
    }
    states = {_UNFINISHED: _UNFINISHED}
    summary = (
        "Its own side crosses the river at the arrow for nothing, and traces supply and retreats there (BRG-1).",
        "Placed or moved once in each movement phase, at any moment, in a hex in General Supply (BRG-2, BRG-4).",
    )
    templates = (template("Axis bridge unit", "axis", "bridge"), template("Soviet bridge unit", "soviet", "bridge"))
    boxes = {TRAY: "the bridge tray"}

    def faults(self, now: Situation, piece: Piece) -> Iterable[Fault]:
        if piece.space is None:
            return
        banks = _banks(now, piece.space)
        if piece.facing not in banks:
            yield "error", "facing", "faces no river (BRG-1)"
        elif now.unit(piece).facing is None and banks[1:]:
            yield "warning", "facing", f"has several rivers to face, and takes {now.board.label(banks[0])}"
        if piece in _on_sheet(now, piece.side, piece.space)[_MOST_ON_A_SHEET:]:
            yield "warning", "hex", "is a third bridge unit on its sheet (BRG-3)"

    def crossings(self, now: Situation, side: str) -> Mapping[Border, Crossing]:
        return {
            link(piece.space, piece.facing): Crossing("pontoon", "BRG-1", piece.id)
            for piece in _bridges(now, side)
            if piece.space is not None and piece.facing is not None and piece.facing in _banks(now, piece.space)
            if _UNFINISHED not in piece.marks
        }

    def pick_up(self, now: Situation, piece: Piece) -> Sites | Refusal | None:
        if piece.space is None and piece.box != TRAY:
            return None
        return _stuck(now, piece) or _sites(now, piece)

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is not None:
            yield Offer("Take up, back to the tray", TakeUpBridge(piece.id), refusal=_stuck(now, piece))

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if now.phase.kind != "supply" or not _BUILT_SLOWLY.is_on(now):
            return
        for piece in _bridges(now, side):
            if isinstance(sites := self.pick_up(now, piece), Sites) and sites.lit:
                verb = "Place" if piece.space is None else "Move"
                yield Offer(f"{verb} {now.name(piece)}", targets=sites, group="Bridge units (VAR-1)", piece=piece.id)

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        carried = deed in ("strategic", "rail", "air")
        return refuse("A bridge unit is simply placed, at any distance", "BRG-4") if carried else None

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        kind, rule = ("supply", "VAR-1") if _BUILT_SLOWLY.is_on(now) else ("movement", "BRG-4")
        if now.phase.kind == kind and (count := _placeable(now, side)):
            yield Reminder(f"{counted(count, 'bridge unit')} may still be placed ({rule})")

    def on(self, play: Play, event: Announcement) -> None:
        match event:
            case Added(units):
                for unit in filter(self.claims, units):
                    _settle(play, unit.id)
            case Began("movement" | "engineering" as phase, side):
                _open(play, phase, side)
            case Boxed(id) | Entered(id) if self.owns(play.now, id):
                _settle(play, id)
            case Entered(id, path):
                for bridge in _bridges(play.now, foe(play.piece(id).side)):
                    if bridge.space in path:
                        report(play, bridge, "goes back to its tray as the enemy enters", "BRG-6")
                        to_box(play, bridge.id, TRAY)
                        play.mark([bridge.id], _DRIVEN_OFF)

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        if _UNFINISHED in piece.marks and piece.space is not None:
            phase = _opening_phase(now, piece.space, piece.facing).capitalize()
            yield Badge("U", f"Unfinished until its side's {phase} phase (VAR-1)")
        elif _SHIFTED in piece.marks:
            yield Badge("M", "Placed or moved in this phase (BRG-4)")

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        if not _BUILT_SLOWLY.is_on(now):
            return self.summary
        return self.summary[0], "Placed or moved in the Supply phase, in General Supply, and opens later (VAR-1)."

    def trays(self, now: Situation) -> Iterable[Tray]:
        for side in SIDES:
            if any(piece.box != terms.LATER for piece in _bridges(now, side)):
                note = f"{_placeable(now, side)} may still be placed; at most {_MOST_ON_A_SHEET} on a sheet (BRG-3)"
                yield Tray("Bridge units", side, tuple(counter(now, piece) for piece in now.boxed(TRAY, side)), note)
