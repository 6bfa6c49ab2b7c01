"""What a move would do to supply, as plain records for the window."""

from msgspec import Struct

from efsdesk.board import Space


class Affected(Struct, frozen=True):
    """A unit, and where it would stand after the move."""

    id: str
    name: str
    space: Space


class SupplyChange(Struct, frozen=True):
    """`stranded` are the movers that would end with no supply line, whether or not they have one now.

    Of the units that stay put, `cut_off` are the friends and `enemies` the enemies that would lose theirs.
    `relieved` are the friends, moving or not, that would regain one. `rules` are the clauses on tracing.
    """

    stranded: tuple[Affected, ...] = ()
    cut_off: tuple[Affected, ...] = ()
    enemies: tuple[Affected, ...] = ()
    relieved: tuple[Affected, ...] = ()
    rules: tuple[str, ...] = ()

    @property
    def matters(self) -> bool:
        return bool(self.stranded or self.cut_off or self.enemies or self.relieved)
