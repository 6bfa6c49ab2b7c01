"""Every piece to import, in its place and with its faces."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from efsdesk.board import Space
from efsdesk.formats.importers.vassal.boards import ImportedBoard
from efsdesk.formats.importers.vassal.catalogue import Slot
from efsdesk.formats.importers.vassal.faces import Faces, Stamp, faces_of
from efsdesk.formats.importers.vassal.guessing import Clues
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.places import Places
from efsdesk.formats.importers.vassal.positions import Position
from efsdesk.formats.importers.vassal.traits import Piece

_FACE_UP = ("Never", "MenuDefaultUp")


@dataclass(frozen=True)
class Placed:
    """`place` is a hex, or the name of a place off the map. `slot` is the module's entry for it, if that is known."""

    piece: Piece
    place: Space | str
    slot: Slot | None
    in_deck: bool = False
    face_down: bool = False

    @cached_property
    def faces(self) -> Faces:
        return faces_of(self.piece, self.slot.piece if self.slot else None, self.face_down)

    @property
    def name(self) -> str:
        """As the module spells it, stray spaces and all."""
        return self.piece.name or (self.slot and self.slot.piece.name) or "Unnamed"

    @cached_property
    def clues(self) -> Clues:
        slot = self.slot
        images = [each.image for each in self.faces.faces[0] if isinstance(each, Stamp)]
        names = (self.name, *(slot.piece if slot else self.piece).prototypes, *images)
        # What cannot be picked up with a plain click is a terrain tile or a button.
        fixed = any(set("itcnV") & set("".join(t.fields(2)[:2])) for t in self.piece.traits if t.kind == "immob")
        loose = fixed or self.in_deck or bool(slot and slot.in_deck)
        return Clues(names, slot.path if slot else (), self.piece.properties, loose)


def position_pieces(module: Module, found: ImportedBoard, position: Position) -> Iterator[Placed]:
    saved, catalogue = position.saved, module.catalogue
    table = position.table_in(module, [each.tile for each in found.shown])
    places = Places(found)
    if saved:
        for piece, spot, deck, face_down in saved.pieces:
            place = deck or (places.of(table.at(spot)) if table.knows(spot) or not spot.map else spot.map)
            yield Placed(piece, place, catalogue.origin(piece), bool(deck), face_down)
        return
    for slot in catalogue.slots:
        if slot.stack is None or (at := table.at_start(slot)) is None:
            continue
        if slot.in_deck:
            face_down = slot.stack.get("faceDown") not in _FACE_UP
            yield Placed(slot.piece, slot.stack.get("name") or "Deck", slot, True, face_down)
        else:
            space = places.labelled(slot, at)
            yield Placed(slot.piece, places.of(at) if space is None else space, slot)


def spare_pieces(module: Module, used: list[Placed]) -> Iterator[Placed]:
    """One of each entry that the position has none of, under the name of its palette or stack."""
    known = {id(each.slot) for each in used}
    looks = {(each.piece.name, each.faces.faces) for each in used}
    for slot in module.catalogue.slots:
        if id(slot) not in known:
            spare = Placed(slot.piece, " / ".join(dict.fromkeys(slot.path)) or "Palette", slot)
            if (slot.piece.name, spare.faces.faces) not in looks:
                yield spare
