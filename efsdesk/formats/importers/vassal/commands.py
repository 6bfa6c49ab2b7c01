"""The commands that add, move, change and remove pieces, and the position that they leave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from efsdesk.formats.importers.vassal.sequences import items
from efsdesk.formats.importers.vassal.traits import ADD, Added, Piece, PieceError, Prototypes, Spot, Trait, restated

_MOVE, _CHANGE, _REMOVE = "M/", "D/", "-/"
PIECE_COMMANDS = (ADD, _MOVE, _CHANGE, _REMOVE)


class Lying(NamedTuple):
    piece: Piece
    spot: Spot
    deck: str = ""
    face_down: bool = False


@dataclass
class _Holder:
    """A stack, or a deck if it has that name."""

    deck: str
    spot: Spot
    face_down: bool = False
    listed: Sequence[str] = ()


class Replay:
    """The pieces of a stack or a deck are where it is, whatever they say themselves."""

    def __init__(self, prototypes: Prototypes) -> None:
        self._prototypes = prototypes
        self._traits: dict[str, tuple[Trait, ...]] = {}
        self._spots: dict[str, Spot] = {}
        self._holders: dict[str, _Holder] = {}
        self._held_by: dict[str, str] = {}
        self._holder_at: dict[Spot, str] = {}
        self._added = 0
        self.unread: list[str] = []

    @property
    def size(self) -> int:
        return max(len(self._traits) + len(self.unread), len(self._holders) // 2)

    def follow(self, command: str) -> None:
        """As in VASSAL, a command for a piece that is not there does nothing."""
        try:
            if command.startswith(ADD):
                self._add(Added.read(command))
                return
            id, *rest = items(command[2:], "/", 5)
            if id not in self._traits and id not in self._holders:
                return
            if command.startswith(_MOVE):
                self._move(id, Spot.at(*rest[:3]), rest[3])
            elif command.startswith(_CHANGE):
                self._change(id, *rest[:2])
            else:
                for table in (self._traits, self._holders, self._held_by):
                    table.pop(id, None)
        except PieceError as error:
            self.unread.append(f"{'piece' if command.startswith(ADD) else 'a change after piece'} {self._nth} {error}")

    def pieces(self) -> Iterator[Lying]:
        for nth, (id, traits) in enumerate(self._traits.items(), 1):
            try:
                piece = self._prototypes.piece(traits)
            except PieceError as error:
                self.unread.append(f"piece {nth} {error}")
                continue
            holder = self._holder_of(id)
            yield Lying(piece, holder.spot, holder.deck, holder.face_down) if holder else Lying(piece, self._spots[id])

    @property
    def _nth(self) -> int:
        return self._added + len(self.unread) + 1

    def _holder_of(self, id: str) -> _Holder | None:
        holder = self._holders.get(self._held_by.get(id, ""))
        return holder if holder and holder.spot.map else None

    def _add(self, added: Added) -> None:
        id = added.id if added.id != "null" else f"unnamed {self._added} {len(self._holders)}"
        if added.type == "stack" or added.type.startswith("deck;"):
            deck = "" if added.type == "stack" else items(added.type, ";", 14)[13] or "Deck"
            self._holders[id] = _Holder(deck, Spot.of(added.state))
            self._change(id, added.state)
        else:
            self._traits[id] = traits = added.traits()
            self._spots[id] = Spot.of(traits[0].state)
            self._added += 1

    def _move(self, id: str, spot: Spot, under: str) -> None:
        """A piece joins the stack or deck that it is dropped on, unless it is one that does not stack."""
        if id in self._holders:
            self._holders[id].spot, self._holder_at[spot] = spot, id
            return
        self._spots[id] = spot
        if (own := self._holder_of(id)) and own.spot == spot:
            return
        self._held_by.pop(id, None)
        stacks = not any(trait.kind == "immob" for trait in self._traits[id])
        for other in (self._held_by.get(under, under), self._holder_at.get(spot, "")):
            if (holder := self._holders.get(other)) and holder.spot == spot and (stacks or holder.deck):
                self._held_by[id] = other
                break

    def _change(self, id: str, state: str, before: str = "") -> None:
        if holder := self._holders.get(id):
            were_held = _listed(holder, before) if before else holder.listed
            for held in were_held:
                if self._held_by.get(held) == id:
                    del self._held_by[held]
                    self._spots[held] = holder.spot
            holder.spot, holder.listed = Spot.of(state), _listed(holder, state)
            holder.face_down = bool(holder.deck) and items(state, ";", 4)[3] == "true"
            self._holder_at[holder.spot] = id
            self._held_by |= dict.fromkeys(holder.listed, id)
            return
        old = self._traits[id]
        self._traits[id] = new = restated(old, state, before)
        if new[0] != old[0]:
            self._spots[id] = spot = Spot.of(new[0].state)
            if (holder := self._holder_of(id)) and holder.spot.map != spot.map:
                del self._held_by[id]


def _listed(holder: _Holder, state: str) -> list[str]:
    fields = items(state, ";", 5)
    return items(fields[4], ",") if holder.deck else fields[3:]
