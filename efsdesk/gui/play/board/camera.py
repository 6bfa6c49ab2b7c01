"""Where the map looks: at the armies when a game opens, and then at whatever the player is asked about."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform

from efsdesk.board import HEX_SIZE, Space
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.canvas.navigator import NATURAL_SCALE
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.hint_tags import HintTags
from efsdesk.gui.play.cards.cards import Cards
from efsdesk.gui.play.solo.glide import place_of
from efsdesk.gui.timers import one_shot
from efsdesk.paint.pens import grown

_READABLE_HEXES, _READABLE_AREAS = 0.7, 0.8
_CLOSEST, _LEAST_TO_DRAG = 1.25, 0.55
# In pixels.
_READABLE_TOKEN = 30
_MARGIN = 1.5 * HEX_SIZE


class Camera(QObject):
    """It does nothing until `open`, because the canvas has its real size only once the page is shown."""

    def __init__(self, canvas: Canvas, hand: Hand, cards: Cards, hint_tags: HintTags) -> None:
        super().__init__(canvas)
        self._canvas, self._hand, self._session, self._cards = canvas, hand, hand.session, cards
        self._hint_tags = hint_tags
        self._opened = self._led = False
        self._focus: Space | None = None
        self._asked, self._done = "", hand.session.game.done
        self._pushed_to: QTransform | None = None
        self._is_new_question = False
        cards.news.closed.connect(self._close_the_gap)
        hand.changed.connect(self._hand_changed)
        # It waits for the layout, since the desk may have just changed the map's height.
        hand.session.changed.connect(one_shot(self, self._after_layout).start)

    def open(self) -> None:
        """On the counters, at a size at which they can be read."""
        canvas, areas = self._canvas, self._session.rules.vocabulary.areas
        if canvas.zoom_to_fit(canvas.bounds) >= (_READABLE_AREAS if areas else _READABLE_HEXES):
            canvas.fit(most=_CLOSEST)
            canvas.fill_view()
        elif areas:
            canvas.fit_counters(self._zoom_for_tokens(), _CLOSEST)
            if (focus := self._session.prompt.focus) is not None:
                canvas.centerOn(*canvas.shape.centre(focus))
                canvas.fill_view()
        else:
            canvas.fit_counters(0.95, _CLOSEST)
            # The middle of a campaign's counters may lie deep in the enemy's rear.
            side = self._session.game.side
            self._show_some_of([id for id, piece in self._session.seen.pieces.items() if piece.side == side])
        self._opened = True
        self._show_the_waiting()

    def follow(self, led: bool = False) -> None:
        """The position has changed. The view is `led` while the computer's moves or a replay pan it."""
        session, game, focus = self._session, self._session.shown, self._session.prompt.focus
        if not self._opened:
            return
        # The map keeps still over a longer jump, so that two moments can be compared.
        stepped, self._done = abs(game.done - self._done) == 1, game.done
        if self._led and not led:
            # Cards and the desk have come and gone meanwhile, and may have left the map half out of the view.
            self._canvas.fill_view()
        self._led = led
        if led:
            self._focus, self._asked = None, session.prompt.title
            return
        if session.watching and game.done and stepped:
            focus = place_of(game.history[game.done - 1])
        if focus is not None:
            if focus != self._focus:
                self._bring_in(focus)
            self.uncover(focus)
        elif session.prompt.title != self._asked:
            self._show_one_of(self._hint_tags.spaces)
            self._show_the_waiting()
            self._show_a_lit_space()
            self._is_new_question = True
        self._focus, self._asked = focus, session.prompt.title

    def uncover(self, space: Space) -> None:
        """Clear the cards off a space and its neighbours, or failing that, pan these out from under them."""
        pixel = self._canvas.pixel_of(space)
        if self._clear_the_cards_off(grown(QRectF(pixel, pixel), 160 * self._canvas.zoom)):
            self._pushed_to = self._canvas.viewportTransform()

    def _clear_the_cards_off(self, pixels: QRectF) -> bool:
        """True if the map had to be panned."""
        self._cards.make_way(pixels)
        if not (way := self._cards.way_out(pixels)).isNull():
            self._canvas.pan(-way)
        return not way.isNull()

    def _after_layout(self) -> None:
        is_new_question, self._is_new_question = self._is_new_question, False
        if spaces := self._session.prompt.in_view:
            self._frame_the_combat(spaces)
        elif is_new_question:
            self._close_the_gap()

    def _frame_the_combat(self, spaces: Collection[Space]) -> None:
        """Bring into view all the hexes that a loss, a retreat or an advance is about."""
        canvas = self._canvas
        centres = QPolygonF([QPointF(*canvas.shape.centre(space)) for space in spaces])
        area = grown(centres.boundingRect(), HEX_SIZE * 0.6)

        def pixels() -> QRectF:
            return QRectF(canvas.mapFromScene(area).boundingRect())

        zoom = min(max(canvas.zoom, _LEAST_TO_DRAG), canvas.zoom_to_fit(area))
        if zoom != canvas.zoom:
            canvas.set_zoom(zoom)
        canvas.fill_view()
        at_the_edge = not canvas.visible().contains(grown(area, HEX_SIZE))
        if at_the_edge:
            canvas.centerOn(area.center())
            canvas.fill_view()
        if any(map(pixels().intersects, canvas.covered())):
            canvas.centerOn(area.center())
        self._clear_the_cards_off(pixels())
        self._pushed_to = canvas.viewportTransform()

    def _zoom_for_tokens(self) -> float:
        """Crowded areas have small tokens. At this zoom nine in ten can be read."""
        canvas = self._canvas
        sides = sorted(rect.width() for space in canvas.picture.stacks for _, rect in canvas.stacks.placed(space))
        needed = _READABLE_TOKEN / (sides[len(sides) // 10] * NATURAL_SCALE) if sides else 0
        return max(_READABLE_AREAS, min(needed, _CLOSEST))

    def _bring_in(self, space: Space) -> None:
        """A space near the view's edge is only nudged in, so that the player does not lose their place."""
        canvas, (x, y) = self._canvas, self._canvas.shape.centre(space)
        seen, inner = canvas.visible(), grown(canvas.visible(), -_MARGIN)
        if self._session.watching or not seen.contains(x, y) or inner.isEmpty():
            canvas.reveal(space, _MARGIN)
        elif not inner.contains(x, y):
            nearest = QPointF(min(max(x, inner.left()), inner.right()), min(max(y, inner.top()), inner.bottom()))
            canvas.centerOn(seen.center() + QPointF(x, y) - nearest)
            canvas.fill_view()
        # The minimap may still lie on it.
        canvas.reveal(space, 0)

    def _close_the_gap(self) -> None:
        """A card or the desk may have pushed the map's edge into view. After a pan of their own it is the player's."""
        if self._pushed_to == self._canvas.viewportTransform() and not (self._hand.pieces or self._hand.held):
            self._canvas.fill_view()
            # The desk may still be open, and leave another gap.
            self._pushed_to = self._canvas.viewportTransform()

    def _hand_changed(self) -> None:
        if self._hand.held and self._hand.space is None and not self._hand.anywhere:
            self._show_a_lit_space()

    def _show_a_lit_space(self) -> None:
        """A new question, or what comes from a tray or a button, may have all its places out of sight."""
        if targets := self._hand.targets:
            self._show_one_of(targets.lit)

    def _show_one_of(self, spaces: Collection[Space]) -> None:
        centre, seen = self._canvas.shape.centre, self._canvas.visible()
        inside = grown(seen, -HEX_SIZE / 2)
        if spaces and not any(inside.contains(*centre(space)) for space in spaces):
            self._canvas.reveal(min(spaces, key=lambda s: (QPointF(*centre(s)) - seen.center()).manhattanLength()))

    def _show_the_waiting(self) -> None:
        self._show_some_of(self._session.prompt.waiting)

    def _show_some_of(self, units: Sequence[str]) -> None:
        """If none of them is in sight, go to the one nearest their middle."""
        canvas = self._canvas
        points = [QPointF(*canvas.shape.centre(space)) for space in self._session.spaces_of(units)]
        if points and not any(map(grown(canvas.visible(), -HEX_SIZE / 2).contains, points)):
            middle = sum(points, QPointF()) / len(points)
            canvas.centerOn(min(points, key=lambda point: (point - middle).manhattanLength()))
            canvas.fill_view()
