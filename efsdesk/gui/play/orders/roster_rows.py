"""What the roster says of each unit and formation."""

from collections.abc import Sequence
from typing import NamedTuple

from efsdesk.engine.display import Tone
from efsdesk.engine.planning.formations import Formation
from efsdesk.engine.planning.orders import delegated
from efsdesk.gui.play.orders import words
from efsdesk.gui.play.orders.headquarters import Headquarters

HEADINGS = ("Formation", "Att-Def", "Supply", "Move")


class Cell(NamedTuple):
    text: str = ""
    tone: Tone = "plain"


class Row(NamedTuple):
    """A cell for each of the `HEADINGS`. It is not `present` if none of its units is on the map or can enter it."""

    cells: tuple[Cell, ...]
    present: bool
    note: str = ""


class Rows:
    """For one side in one position. The other side's units have no orders that could be seen."""

    def __init__(self, hq: Headquarters, side: str) -> None:
        self._hq = hq
        session = self._session = hq.session
        self._view, self._orders = session.seen, hq.orders
        self._staff = hq.staff if side == hq.side else session.rules.staff(self._view, side)
        self._supplied = session.rules.supplied(self._view)
        self._waiting = set(session.prompt.waiting)

    def of_unit(self, id: str) -> Row:
        counter, order = self._session.counter(id), self._orders.get(id)
        if counter.space is None:
            return Row((Cell(counter.name), Cell(), Cell(), self._elsewhere(id)), id in self._waiting)
        supply = Cell("Yes") if self._supplied.get(id, True) else Cell("Out", "bad")
        if order:
            move = Cell(words.brief(self._session, order), "bad" if order.stopped else "plain")
        elif counter.moved:
            move = Cell("Moved")
        else:
            move = Cell("Ready", "good") if id in self._waiting else Cell()
        note = f"In {self._session.board.title(counter.space)}."
        if counter.moved:
            note += " It has moved."
        if order:
            note += f" {words.in_full(self._session, order)}"
        return Row((Cell(counter.name), self._strength([id]), supply, move), True, note)

    def of_formation(self, formation: Formation) -> Row:
        placed = [piece.id for piece in self._view.on_map(formation.units)]
        orders = [self._orders[id] for id in placed if id in self._orders]
        ready = sum(map(self._is_ready, formation.units))
        cut_off = sum(not self._supplied.get(id, True) for id in placed)
        if stopped := sum(bool(order.stopped) for order in orders):
            move = Cell(f"{stopped} stopped", "bad")
        elif ready:
            move = Cell(f"{ready} ready", "good")
        elif orders:
            move = Cell(words.brief(self._session, orders[0]))
        elif placed:
            move = Cell("Moved" if any(self._session.counter(id).moved for id in placed) else "")
        else:
            move = self._elsewhere(formation.units[0])
        if not placed:
            if order := delegated(self._view).get(formation.units[0]):
                move = Cell(words.brief(self._session, order))
            return Row((Cell(formation.name), Cell(), Cell(), move), bool(ready))
        supply = Cell(f"{cut_off} out", "bad") if cut_off else Cell("Yes")
        told = dict.fromkeys(words.in_full(self._session, order) for order in orders)
        note = " ".join([f"{len(placed)} of {len(formation.units)} units are on the map.", *list(told)[:3]])
        return Row((Cell(formation.name), self._strength(placed), supply, move), True, note)

    def _is_ready(self, id: str) -> bool:
        return id in self._waiting and not self._hq.needs_no_move(id) and not self._session.counter(id).moved

    def _strength(self, pieces: Sequence[str]) -> Cell:
        """A sum that counts an untried unit, at the mean of what it could be, is marked as a guess."""
        strengths = [self._staff.strength(id) for id in pieces] if self._staff else []
        attack, defense = (sum(each[n] for each in strengths) for n in (0, 1))
        guessed = any(figure.text == "?" for id in pieces for figure in self._session.counter(id).face.figures)
        return Cell(f"{'~' if guessed else ''}{attack:.0f}-{defense:.0f}")

    def _elsewhere(self, id: str) -> Cell:
        if id in self._waiting:
            return Cell("Can enter", "good")
        arrives = self._view.state.units[id].arrives or 0
        if arrives > self._view.state.turn:
            return Cell(f"Turn {arrives}")
        box = self._session.rules.vocabulary.boxes.get(self._view.pieces[id].box, "Off the map")
        return Cell(box.removeprefix("the "))
