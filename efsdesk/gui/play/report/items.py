"""What mattered in a run of actions, in a few lines. It is made from an onlooker's views, so it holds no secret."""

import math
from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.chronicle import Combat, losses_in, routes
from efsdesk.engine.display import Tone
from efsdesk.engine.game import Game
from efsdesk.engine.position import Position
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.gui.play.report.recap import fought_in
from efsdesk.gui.sentences import a_few

_MOST_NAMED, _MOST_COMBATS, _MOST_ARROWS = 3, 3, 12
# Enemy units this near to one that is cut off are taken to have done it.
_RING = 2


class Thrust(NamedTuple):
    """An arrow through these spaces, in the colour of the side that moved or attacked."""

    side: str
    spaces: tuple[Space, ...]


class Item(Struct, frozen=True):
    """`spaces` are ringed and `actions`, which are places in the history, replay it. `tone` is for the reader."""

    topic: str
    text: str
    tone: Tone = "plain"
    spaces: tuple[Space, ...] = ()
    thrusts: tuple[Thrust, ...] = ()
    actions: tuple[int, ...] = ()


def _spaces_of(pieces: Iterable[Piece]) -> tuple[Space, ...]:
    return tuple(dict.fromkeys(piece.space for piece in pieces if piece.space is not None))


class Review:
    """The actions of `span`, as they bear on the side that is `reading`."""

    def __init__(self, game: Game, span: range, reading: str) -> None:
        self._game, self._span, self._side = game, span, reading
        self._rules, self._board = game.rules, game.scenario.board
        self._before, self._now = game.view_at(span.start), game.view_at(span.stop)
        self._routes = {action: routes(game.history[action]) for action in span}
        self._names = self._rules.vocabulary.sides

    def items(self) -> list[Item]:
        """Most important first: the reader's ground, supply and losses, the score, and then the rest."""
        enemies = [side for side in self._names if side != self._side]
        ground = list(self._ground())
        found = [
            *(item for item in ground if item.tone == "bad"),
            self._cut_off(self._side),
            self._losses(self._side),
            self._score(),
            *(item for item in ground if item.tone != "bad"),
            *map(self._cut_off, enemies),
            *map(self._losses, enemies),
            *self._combats(),
            *map(self._moves, enemies),
            *map(self._arrivals, enemies),
        ]
        return [item for item in found if item]

    def _ground(self) -> Iterator[Item]:
        was, now = self._holders(self._before), self._holders(self._now)
        changed = [space for space in sorted(now) if now[space] != was.get(space)]
        worth = {mark.space for mark in self._rules.picture(self._now).markers if mark.symbol == "objective"}
        changed.sort(key=lambda space: (space not in worth, not self._board.place_name(space)))
        lost = [space for space in changed if was.get(space) == self._side]
        won = [space for space in changed if now[space] == self._side]
        if lost:
            yield self._ground_item("Ground lost", lost, worth, "bad")
        if won:
            yield self._ground_item("Ground won", won, worth, "good")

    def _ground_item(self, topic: str, spaces: list[Space], objectives: set[Space], tone: Tone) -> Item:
        board, areas = self._board, self._rules.vocabulary.areas
        places = [space for space in spaces if areas or space in objectives or board.place_name(space)][:_MOST_NAMED]
        parts = [f"the objective {board.title(s)}" if s in objectives else board.title(s) for s in places]
        if rest := len(spaces) - len(places):
            noun = "area" if areas else "hex"
            parts.append(counted(rest, f"other {noun}" if places else noun))
        # The move that took each space is the first of its new holder's to enter it.
        untaken, actions = set(spaces), []
        for action, found in self._routes.items():
            ways = [way for id, way in found.items() if (self._now.pieces[id].side == self._side) == (tone == "good")]
            if entered := untaken & {space for way in ways for space in way[1:]}:
                untaken -= entered
                actions.append(action)
        return Item(topic, in_a_row(parts), tone, tuple(spaces), self._thrusts(actions), tuple(actions))

    def _holders(self, view: Position) -> dict[Space, str]:
        """The side that holds each space."""
        rules, sides = self._rules, list(self._names)
        if "control" in rules.vocabulary.overlays and not rules.vocabulary.areas:
            styles = {f"control-{number}": side for number, side in enumerate(sides)}
            zones = rules.overlay(view, "control", sides[0]).zones
            return {space: styles[zone.style] for zone in zones if zone.style in styles for space in zone.spaces}
        # An area has the colours of its power's counters.
        side_of = {rules.counter(view, id).face.palette: piece.side for id, piece in view.pieces.items()}
        return {space: side_of.get(holding.palette, "") for space, holding in rules.picture(view).holdings.items()}

    def _cut_off(self, side: str) -> Item | None:
        was, now = self._supplied
        cut = [piece for piece in self._now.placed(side) if was.get(piece.id, True) and not now.get(piece.id, True)]
        if not cut:
            return None
        spaces = _spaces_of(cut)
        near = {each for space in spaces for each in self._board.grid.within(space, _RING)}
        ring = {piece.id for piece in self._now.pieces.values() if piece.side != side and piece.space in near}
        last_moves = {id: action for action, found in self._routes.items() for id in found if id in ring}
        actions = sorted(set(last_moves.values()))
        text = f"{self._listed(cut)} can no longer trace supply"
        topic = "Cut off" if side == self._side else "Enemy cut off"
        return Item(topic, text, self._tone(side), spaces, self._thrusts(actions), tuple(actions))

    @cached_property
    def _supplied(self) -> tuple[Mapping[str, bool], Mapping[str, bool]]:
        return self._rules.supplied(self._before), self._rules.supplied(self._now)

    def _losses(self, side: str) -> Item | None:
        losses = [loss for loss in losses_in(self._game.history, self._span) if loss.piece.side == side]
        gone = {loss.piece.id: loss.piece for loss in losses if loss.gone}
        reduced = {loss.piece.id: loss.piece for loss in losses if loss.piece.id not in gone}
        fates = ((gone, "destroyed"), (reduced, "reduced"))
        parts = [f"{self._listed(pieces.values())} {fate}" for pieces, fate in fates if pieces]
        if not parts:
            return None
        spaces = _spaces_of(loss.piece for loss in losses)
        topic = "Your losses" if side == self._side else "Enemy losses"
        actions = tuple(dict.fromkeys(loss.action for loss in losses))
        return Item(topic, "; ".join(parts), self._tone(side), spaces, actions=actions)

    def _score(self) -> Item | None:
        was, now = self._rules.score(self._before), self._rules.score(self._now)
        changes = {side: points - was.get(side, 0) for side, points in now.items() if points != was.get(side, 0)}
        if not changes:
            return None
        text = "; ".join(f"{self._names[side]} {change:+}, now {now[side]}" for side, change in changes.items())
        lead = sum(change if side == self._side else -change for side, change in changes.items())
        if not lead:
            return Item("Score", text, "plain")
        return Item("Score", text, "good" if lead > 0 else "bad")

    def _combats(self) -> Iterator[Item]:
        """One line for each of a few, or else one for them all."""
        action_of = {id(line): at for at, entry in enumerate(self._game.history) for line in entry.log}
        fought = fought_in(self._game, self._span)
        told = [
            self._combat(combat, sorted({action_of[id(line)] for line in combat.lines}), number < _MOST_ARROWS)
            for number, combat in enumerate(fought)
        ]
        if len(told) <= _MOST_COMBATS:
            yield from told
            return
        spaces = tuple(dict.fromkeys(combat.space for combat in fought))
        places = [self._board.title(s) for s in sorted(spaces, key=lambda s: not self._board.place_name(s))]
        yield Item(
            counted(len(told), "combat"),
            f"At {a_few(places, _MOST_NAMED)}",
            spaces=spaces,
            thrusts=tuple(thrust for item in told for thrust in item.thrusts),
            actions=tuple(sorted({action for item in told for action in item.actions})),
        )

    def _combat(self, combat: Combat, actions: list[int], with_arrows: bool) -> Item:
        rolls = [line.text for line in combat.lines if line.kind == "roll"]
        # A battle of many rounds is summed up by how it ended.
        text = combat.lines[-1].text if self._rules.vocabulary.areas else ". ".join(rolls[:2])
        thrusts = self._attacks(combat.space, actions[0]) if with_arrows else ()
        return Item(self._board.title(combat.space), text, "plain", (combat.space,), thrusts, tuple(actions))

    def _attacks(self, target: Space, action: int) -> tuple[Thrust, ...]:
        """As they were declared, or else the moves that ran into the space."""
        picture = self._rules.picture(self._game.view_at(action))
        ways = [line.spaces for line in picture.overlay.lines if line.style == "attack" and line.spaces[-1] == target]
        declared = tuple(Thrust(picture.stacks[way[0]][0].side, way) for way in ways if picture.stacks.get(way[0]))
        entering = [at for at, found in self._routes.items() if any(way[-1] == target for way in found.values())]
        return declared or self._thrusts([at for at in entering if at <= action])

    def _moves(self, side: str) -> Item | None:
        history = self._game.history
        actions = [at for at in self._span if history[at].side == side and history[at].action.kind == "move"]
        moved = {id for action in actions for id in self._routes[action]}
        if not moved:
            return None
        thrusts = self._thrusts(actions)
        text = f"{counted(len(moved), 'unit')}, the farthest to {self._board.title(thrusts[0].spaces[-1])}"
        return Item("Enemy moves", text, thrusts=thrusts, actions=tuple(actions))

    def _arrivals(self, side: str) -> Item | None:
        arrived: dict[str, Piece] = {}
        actions = []
        for action in self._span:
            entry = self._game.history[action]
            for id, after in entry.after.pieces.items():
                before = entry.before.pieces.get(id)
                if after and after.side == side and after.space is not None and (not before or before.space is None):
                    arrived[id] = after
                    actions.append(action)
        if not arrived:
            return None
        text, spaces = self._listed(arrived.values()), _spaces_of(arrived.values())
        return Item("Enemy arrivals", text, spaces=spaces, actions=tuple(dict.fromkeys(actions)))

    def _thrusts(self, actions: Iterable[int]) -> tuple[Thrust, ...]:
        """A unit's moves are joined end to end. The longest come first, and only one leads to any space."""
        ways: dict[str, tuple[Space, ...]] = {}
        for action in actions:
            for id, way in self._routes[action].items():
                earlier = ways.get(id, ())
                ways[id] = (*earlier[:-1], *way) if earlier[-1:] == way[:1] else way
        centre, longest = self._board.geometry.centre, dict[Space, Thrust]()
        for id, way in sorted(ways.items(), key=lambda pair: -math.dist(centre(pair[1][0]), centre(pair[1][-1]))):
            longest.setdefault(way[-1], Thrust(self._now.pieces[id].side, way))
        return tuple(longest.values())[:_MOST_ARROWS]

    def _listed(self, pieces: Iterable[Piece]) -> str:
        names = [self._rules.counter(self._now, piece.id).name for piece in pieces]
        if self._rules.vocabulary.areas:
            return in_a_row(f"{count} {name}" for name, count in Tally(names).items())
        return a_few(names, 2)

    def _tone(self, sufferer: str) -> Tone:
        return "bad" if sufferer == self._side else "good"
