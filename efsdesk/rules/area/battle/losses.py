"""Choosing which units take the hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine import overrides
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import destroy
from efsdesk.rules.area.situation import Play, Situation


def worth(now: Situation, piece: Piece) -> tuple[int, int, int]:
    """The order in which units are given up: by cost, then by strength, then by cargo."""
    row = now.type(piece)
    strength = row.attack if piece.side == now.power.side else row.defense
    return row.cost, strength, sum(now.type(rider).cost for rider in now.cargo(piece)) if row.kind == "sea" else 0


def cheapest_first(now: Situation, pieces: Sequence[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: (worth(now, piece), now.type(piece).id))


def dice_and_hits(rolls: Sequence[int], hits: int) -> str:
    """Such as "4, 1, 6: 1 hit"."""
    return f"{', '.join(map(str, rolls))}: {counted(hits, 'hit') if hits else 'no hits'}"


class LoseCheapest(Action, frozen=True):
    """Take all the hits at once."""


class Losses(Decision[Situation], frozen=True, kw_only=True, tag="losses"):
    """`hits` of the `pool` are lost. With `fire_back` they are only marked, and go at the end of the round."""

    space: Space
    pool: tuple[str, ...]
    hits: int
    cause: str
    rules: tuple[str, ...]
    fire_back: bool = False

    def moot(self, now: Situation) -> bool:
        return self.hits < 1 or not self._pool(now)

    def automatic(self, now: Situation) -> Action | None:
        forced = self.hits >= len(self._pool(now)) or len(self._sorts(now)) == 1
        return LoseCheapest() if forced or now.word(terms.losses_track(self.side)) == "cheapest" else None

    def prompt(self, now: Situation) -> Prompt:
        offers = [Offer(f"Lose {now.listed(self._pool(now)[: self.hits])}", LoseCheapest(), role="main")]
        for alike in self._sorts(now):
            piece, row = alike[0], now.type(alike[0])
            load = now.cargo(piece) if row.capacity else []
            facts = [now.nation(piece).title, f"{len(alike)} left", f"cost {row.cost}"]
            if load:
                facts.append(f"carries {now.listed(load)}")
            action = Pick(piece.id)
            offers.append(Offer(row.title, action, detail=" · ".join(facts), group="Lose one", piece=piece.id))
        text = f"{self.cause}: {counted(self.hits, 'hit')} to take. Click a unit to lose it, or give up the cheapest."
        nations = in_a_row(dict.fromkeys(now.nation(piece).title for piece in self._pool(now)))
        title = f"{nations}: losses in {now.name(self.space)}"
        return Prompt(self.side, title, text, tuple(offers), focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        now = play.now
        lost = now.on_map([action.piece]) if isinstance(action, Pick) else self._pool(now)[: self.hits]
        for nation in dict.fromkeys(now.nation(piece).id for piece in lost):
            own = [piece for piece in lost if now.nation(piece).id == nation]
            rules = (*self.rules, "LCR-5") if self.fire_back and now.of_kind(own, "craft") else self.rules
            play.log(f"{now.facts.powers[nation].title} loses {now.listed(own)}", *rules, space=self.space)
        if self.fire_back:
            play.mark(ids_of(lost), terms.HIT)
        else:
            destroy(play, lost)
        play.then(replace(self, hits=self.hits - len(lost)))

    def _pool(self, now: Situation) -> list[Piece]:
        present = [piece for piece in now.on_map(self.pool) if piece.space == self.space]
        return cheapest_first(now, [piece for piece in present if terms.HIT not in piece.marks])

    def _sorts(self, now: Situation) -> list[list[Piece]]:
        """The pool in groups within which the choice makes no difference."""
        sorts: dict[object, list[Piece]] = {}
        for piece in self._pool(now):
            row = now.type(piece)
            load = sorted(now.type(rider).id for rider in now.cargo(piece)) if row.kind == "sea" else ()
            fuel = now.moves_left(piece) if row.kind == "air" else 0
            sorts.setdefault((now.nation(piece).id, row.id, fuel, *load), []).append(piece)
        return list(sorts.values())


def settings(now: Situation) -> list[Offer]:
    offers = []
    for side, title in terms.SIDES.items():
        track = terms.losses_track(side)
        on = now.word(track) == "cheapest"
        action = overrides.Choose(track, "" if on else "cheapest")
        offers.append(Offer("Always lose the cheapest units first", action, group=title, checked=on, role="setting"))
    return offers
