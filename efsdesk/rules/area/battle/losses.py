"""Choosing which units take the hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine import overrides
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.position import grouped, ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle.combatants import cheapest_first
from efsdesk.rules.area.forces import destroy
from efsdesk.rules.area.situation import Play, Situation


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
            facts = [now.nation(piece).title, f"{len(alike)} left", f"cost {row.cost}"]
            if row.capacity and (load := now.cargo(piece)):
                facts.append(f"carries {now.listed(load)}")
            offers.append(Offer(row.title, Pick(piece.id), detail=" · ".join(facts), group="Lose one", piece=piece.id))
        text = f"{self.cause}: {counted(self.hits, 'hit')} to take. Click a unit to lose it, or give up the cheapest."
        nations = in_a_row(dict.fromkeys(now.nation(piece).title for piece in self._pool(now)))
        title = f"{nations}: losses in {now.name(self.space)}"
        return Prompt(self.side, title, text, tuple(offers), focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        now = play.now
        lost = now.on_map([action.piece]) if isinstance(action, Pick) else self._pool(now)[: self.hits]
        for nation, own in grouped(lost, now.nation).items():
            rules = (*self.rules, "LCR-5") if self.fire_back and now.of_kind(own, "craft") else self.rules
            play.log(f"{nation.title} loses {now.listed(own)}", *rules, space=self.space)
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

        def likeness(piece: Piece) -> tuple[object, ...]:
            fuel = now.moves_left(piece) if now.kind(piece) == "air" else 0
            return now.nation(piece).id, now.type(piece).id, fuel, *sorted(now.type(p).id for p in now.cargo(piece))

        return list(grouped(self._pool(now), likeness).values())


def settings(now: Situation) -> list[Offer]:
    offers = []
    for side, title in terms.SIDES.items():
        track = terms.losses_track(side)
        on = now.word(track) == "cheapest"
        action = overrides.Choose(track, "" if on else "cheapest")
        offers.append(Offer("Always lose the cheapest units first", action, group=title, checked=on, role="setting"))
    return offers
