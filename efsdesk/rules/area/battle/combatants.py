"""Who takes part in a battle. The preview and the battle itself both ask here."""

from collections.abc import Iterable, Sequence

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle.chances import Fighter, Force
from efsdesk.rules.area.situation import Situation


def fit_for(now: Situation, pieces: Iterable[Piece], space: Space) -> list[Piece]:
    """AA-CBT-9, LCR-5, LCR-6."""
    return now.of_kind(pieces, "sea", "air") if now.is_sea(space) else now.of_kind(pieces, "land", "air", "craft")


def attackers(now: Situation, space: Space) -> list[Piece]:
    return [p for p in fit_for(now, now.own(space), space) if not {terms.RETREATED, terms.RAIDING} & set(p.marks)]


def defenders(now: Situation, space: Space) -> list[Piece]:
    return fit_for(now, now.enemies(space), space)


def cheapest_first(now: Situation, pieces: Sequence[Piece]) -> list[Piece]:
    """The order in which units are given up: by cost, then by strength, then by cargo."""

    def worth(piece: Piece) -> tuple[int, int, int, str]:
        row = now.type(piece)
        cargo = sum(now.type(rider).cost for rider in now.cargo(piece)) if row.kind == "sea" else 0
        return row.cost, now.strength(piece), cargo, row.id

    return sorted(pieces, key=worth)


def force_of(now: Situation, pieces: Sequence[Piece]) -> Force:
    def fighter(piece: Piece) -> Fighter:
        row = now.type(piece)
        tag = piece.id if row.kind == "sea" and row.capacity and now.cargo(piece) else ""
        return Fighter(now.strength(piece), row.kind, "submarine" in row.traits, tag)

    return tuple(map(fighter, cheapest_first(now, pieces)))


def landing_zones(now: Situation, pieces: Iterable[Piece]) -> list[Space]:
    """The sea zones that these attackers came ashore from."""
    return sorted({p.trail[-2] for p in pieces if terms.LANDED in p.marks and len(p.trail) > 1})


def gunships(now: Situation, zones: Iterable[Space]) -> list[Piece]:
    """The battleships that bombard for a landing from these zones."""
    calm = [zone for zone in zones if zone not in now.layer(terms.FOUGHT) and not now.is_defended(zone)]
    ships = [ship for zone in calm for ship in now.own(zone) if now.has(ship, "bombard")]
    return [ship for ship in ships if not {terms.BOMBARDED, terms.AT_SEA_BATTLE} & set(ship.marks)]


def submarines(now: Situation, pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if now.has(piece, "submarine")]
