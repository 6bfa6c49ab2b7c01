"""The marked targets on the map, with tags that follow the game, a dragged unit and Gather's ghosts."""

from collections.abc import Mapping, Sequence
from math import hypot

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Space
from efsdesk.engine.planning.attack_plans import Assignment, Forecast, Gain, Planner, Proposal
from efsdesk.engine.worksheet import figure
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import TONES
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.annotations import paint_plate, paint_ring
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.planning.tags import TARGET_INK, USUAL, Tag, clearest_way, placed, tag_of
from efsdesk.gui.timers import one_shot
from efsdesk.paint.pens import grown, saved, scale_of, square

_REST_MS = 70
_LEAST_FOR_WHOLE_TAGS = 0.4
_GAIN_RISE, _LEAST_SCALE = 0.36 * HEX_SIZE, 0.3


class MarkedTargets(QObject):
    """`forecasts` are those on show, and `gains` what the held units would add from each hex."""

    def __init__(self, canvas: Canvas, hand: Hand, aim: Aim) -> None:
        super().__init__(hand)
        self._canvas, self._hand, self._aim, self._session = canvas, hand, aim, hand.session
        self._planner: tuple[object, Planner | None] = None, None
        self._supposed: Proposal | None = None
        self._proposed: Proposal | None = None
        self._rough = False
        self._beside: set[Space] = set()
        self._ways: tuple[object, dict[Space, QPointF]] = None, {}
        self._in_full: set[Space] = set()
        self._painted: dict[Space, QRectF] = {}
        self.forecasts: list[Forecast] = []
        self.gains: Mapping[Space, Gain] = {}
        self.tags: dict[Space, Tag] = {}
        # Supply and the true chances take longer than a frame, so they follow once the pointer rests.
        self._rest = one_shot(self, self._rested, _REST_MS)
        canvas.mark_painters.append(self._paint_rings)
        hand.changed.connect(self._hand_changed)
        aim.moved.connect(self._follow)
        self._hand_changed()

    @property
    def planner(self) -> Planner | None:
        """That of the person whose turn it is, while the decision is theirs. Nobody else may see their targets."""
        session = self._session
        if self._planner[0] is not session.seen:
            side = session.game.side
            own_turn = side and not session.watching and session.rules.phasing(session.seen) == side
            self._planner = session.seen, session.rules.planner(session.seen, side) if side and own_turn else None
        return self._planner[1]

    def propose(self, proposal: Proposal | None) -> None:
        """Show the tags as they would be after these moves, or with None as they are."""
        self._proposed = proposal
        self._hand_changed()

    def _paint_rings(self, painter: QPainter, visible: QRectF) -> None:
        """Under the counters, so that they cross no objective's plate."""
        for target in self.tags:
            paint_ring(painter, self._canvas.board, target, TARGET_INK, max(6, 3 / scale_of(painter)))

    def paint(self, painter: QPainter) -> None:
        """In map units. The lettering keeps its size at any zoom."""
        if not self.tags:
            return
        canvas, scale = self._canvas, painter.worldTransform().m11()
        room = QRectF(canvas.viewport().rect())
        with saved(painter):
            painter.resetTransform()
            if scale >= _LEAST_SCALE:
                for space, gain in self.gains.items():
                    _paint_gain(painter, canvas.pixel_of(space) - QPointF(0, _GAIN_RISE * scale), gain)
            self._painted = self._boxes(scale, room)
            for target, box in self._painted.items():
                at = canvas.pixel_of(target)
                way = box.center() - at
                edge = at + way * (0.48 * HEX_SIZE * scale / max(1.0, hypot(way.x(), way.y())))
                self._at_scale(target, scale).paint(painter, box, edge)
                self._aim.keep_clear.append(box)
        self._aim.keep_in_sight(self._painted)

    def _boxes(self, scale: float, room: QRectF) -> dict[Space, QRectF]:
        """Their ways from their targets are chosen again only when the game changes, or the view has come to rest."""
        view, chosen_for = (self._canvas.visible(), self._canvas.covered()), self._ways[0]
        if chosen_for is None or (chosen_for != view and not self._canvas.is_sliding):
            self._ways = view, self._choose_ways(scale, room)
        return {
            target: placed(self._at_scale(target, scale).box(), self._canvas.pixel_of(target), way)
            for target, way in self._ways[1].items()
        }

    def _at_scale(self, target: Space, scale: float) -> Tag:
        """From far away a tag would hide a whole corps, so it keeps only its chances and what is amiss."""
        tag = self.tags[target]
        if scale >= _LEAST_FOR_WHOLE_TAGS or target in self._in_full:
            return tag
        return Tag(tag.head, (*tag.rows[:1], *(row for row in tag.rows[1:] if row.ink == TONES["bad"])))

    def _choose_ways(self, scale: float, room: QRectF) -> dict[Space, QPointF]:
        canvas, stacks, grid = self._canvas, self._session.picture.stacks, self._canvas.board.grid
        ghosts = {assignment.to for assignment in self._proposed.assignments} if self._proposed else set()
        ways, cards = {}, canvas.covered()
        for target in self.tags:
            at = canvas.pixel_of(target)
            if room.contains(at):
                near = (s for s in grid.within(target, 5) if s in stacks or s in ghosts or s in self._beside)
                counters = [square((p.x(), p.y()), 0.7 * HEX_SIZE * scale) for p in map(canvas.pixel_of, near)]
                # To hide a card or another tag is several times worse than to hide a counter.
                ways[target] = clearest_way(at, 1.4 * HEX_SIZE * scale, [*counters, *cards * 4], grown(room, -4))
                cards.append(placed(USUAL, at, ways[target]))
        return ways

    def _hand_changed(self) -> None:
        """Every change of the game also empties the hand."""
        session, hand, had_tags = self._session, self._hand, bool(self.tags)
        planner = self.planner if self._proposed or session.rules.marked_targets(session.seen) else None
        self.forecasts, self.gains, self._beside, self._supposed = [], {}, set(), self._proposed
        self._rough, self._ways = False, (None, {})
        # A tag must not cover the hexes of a retreat or an advance.
        if planner and not session.prompt.in_view:
            self.forecasts = planner.forecasts(self._proposed)
            self._beside = {near for each in self.forecasts for near in session.board.grid.neighbours(each.target)}
            if hand.held and not hand.anywhere and hand.pieces and self._beside:
                self.gains = planner.gains(hand.pieces, hand.held.lit)
        if self.forecasts or had_tags:
            self._write_tags()
            self._canvas.refresh()

    def _follow(self) -> None:
        """As if the held units were dropped where the pointer is."""
        hand, space, planner = self._hand, self._aim.space, self._planner[1]
        if not self.tags or planner is None:
            return
        # A formation is sent towards a hex, and its units do not all end there.
        supposed, lit = self._proposed, hand.target_at(space) if hand.held and not hand.anywhere else None
        if lit and space is not None and lit.style != "overrun":
            supposed = Proposal(assignments=tuple(Assignment(id, space) for id in hand.pieces))
        if supposed != self._supposed:
            self._supposed, self._rough = supposed, supposed is not self._proposed
            if self._rough and space is not None:
                self.forecasts = planner.glance(hand.pieces, space)
                self._rest.start()
            else:
                self.forecasts = planner.forecasts(supposed)
            self._write_tags()
        elif self._pointed_at() != self._in_full:
            self._write_tags()

    def _rested(self) -> None:
        if self._rough and (planner := self._planner[1]):
            self.forecasts, self._rough = planner.forecasts(self._supposed), False
            self._write_tags()

    def _pointed_at(self) -> set[Space]:
        space, grid = self._aim.space, self._session.board.grid
        targets = {forecast.target for forecast in self.forecasts}
        if len(targets) == 1:
            return targets
        if space is None:
            return set()
        return targets & {space} or targets.intersection(grid.neighbours(space))

    def _write_tags(self) -> None:
        board, self._in_full = self._session.board, self._pointed_at()
        tags = {each.target: tag_of(board, each, in_full=each.target in self._in_full) for each in self.forecasts}
        before, self.tags = self.tags, tags
        if self._rough and before.keys() == tags.keys():
            self._repaint([target for target in tags if tags[target] != before[target]])
        else:
            self._canvas.refresh()

    def _repaint(self, targets: Sequence[Space]) -> None:
        """Only these tags and their lines, since a whole frame would not keep up with a drag."""
        canvas = self._canvas
        boxes = self._boxes(canvas.transform().m11(), QRectF(canvas.viewport().rect()))
        for target in boxes.keys() & targets:
            at = canvas.pixel_of(target)
            changed = boxes[target] | self._painted.get(target, QRectF()) | square((at.x(), at.y()), 2)
            canvas.viewport().update(grown(changed, 4).toAlignedRect())


def _paint_gain(painter: QPainter, at: QPointF, gain: Gain) -> None:
    """Amber and in brackets where the units would have to attack another hex too."""
    text = f"(+{figure(gain.strength)})" if gain.obliged else f"+{figure(gain.strength)}"
    paint_plate(painter, text, (at.x(), at.y()), 14, TONES["warning"] if gain.obliged else TARGET_INK)
