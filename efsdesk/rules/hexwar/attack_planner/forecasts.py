"""Who would attack each marked target as the units stand, and with what prospects."""

from collections import Counter
from collections.abc import Collection, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.planning.attack_plans import Forecast
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.hexwar import plans
from efsdesk.rules.hexwar.combat.front import troops_beside
from efsdesk.rules.hexwar.outlook import Outlook, Valuation


def targets_of(outlook: Outlook) -> tuple[Space, ...]:
    """The marked hexes that the enemy still holds."""
    return tuple(space for space in plans.marked(outlook.now) if outlook.now.troops(space, outlook.enemy))


class Forecaster:
    """A unit serves the target that it is promised to, or else the first marked that it can.

    Where units are promised to a target, only they and those that have moved up attack it. `arrived` are supposed
    to have just moved.
    """

    def __init__(self, outlook: Outlook, arrived: Collection[str] = ()) -> None:
        self._outlook, self._now, self._side = outlook, outlook.now, outlook.side
        self._rules, self._arrived = outlook.referee.attack_rules, arrived
        self._targets = targets_of(outlook)
        self._promises = {id: target for id, target in plans.promises(self._now).items() if target in self._targets}
        self._used: set[str] = set()
        self._spent: Counter[str] = Counter()

    def forecasts(self) -> list[Forecast]:
        return [self._forecast(target) for target in self._targets]

    def _forecast(self, target: Space) -> Forecast:
        now, rules = self._now, self._rules
        beside = [piece for piece in troops_beside(now, self._side, target) if not rules.range(now, piece)]
        willing = self._able(target, [piece for piece in beside if self._is_willing(piece, target)])
        force = [piece for piece in willing if not self._obliged([piece])]
        if self._promises.keys() & {piece.id for piece in willing}:
            force = [piece for piece in willing if piece in force or piece.id in self._promises]
        if not force or not self._value(force, target).legal:
            force = willing
        if not force:
            return Forecast(target, Worksheet(f"Attack on {now.board.title(target)}", Refusal("No unit is in place")))
        held_back = [piece for piece in willing if piece not in force]
        obliged = self._obliged(willing)
        force = self._with_guns(force, target)
        value, depots = self._value(force, target), self._cover(force, target)
        ids = tuple(piece.id for piece in force)
        self._used.update(ids)
        self._spent.update(depot.id for depot in depots or ())
        options = value.options if value.supplied else (*value.options, "unsupplied")
        sheet = now.scenario.rules.odds(now, ids, target, options)
        following = 0 if value.column is None else value.column + 1
        return Forecast(
            target,
            sheet,
            ids,
            options,
            value.price,
            next_odds=sheet.columns[following] if following < len(sheet.columns) else "",
            supplied=None if depots == () else depots is not None,
            depots=tuple(depot.id for depot in depots or ()),
            obliged=obliged,
            held_back=tuple(piece.id for piece in held_back),
        )

    def _is_willing(self, piece: Piece, target: Space) -> bool:
        if piece.id in self._promises:
            return self._promises[piece.id] == target
        moved = bool(piece.trail) or piece.id in self._arrived
        return piece.id not in self._used and (moved or target not in self._promises.values())

    def _able(self, target: Space, pieces: Sequence[Piece]) -> list[Piece]:
        """The strongest of them that may attack together, if only they were enough."""
        facts, force = self._outlook.referee.unit, list[Piece]()
        for piece in sorted(pieces, key=lambda piece: -facts(self._now, piece).attack):
            value = self._outlook.planned([*force, piece], target, supplied=True)
            if value.legal or value.price is not None:
                force.append(piece)
        return force

    def _obliged(self, force: Sequence[Piece]) -> tuple[Space, ...]:
        hexes = {space for piece in force for space in self._rules.obliged(self._now, self._side, where(piece))}
        return tuple(sorted(hexes.difference(self._targets)))

    def _with_guns(self, force: list[Piece], target: Space) -> list[Piece]:
        """Each that adds strength, and needs no further supply unit unless it is promised."""
        now, facts = self._now, self._outlook.referee.unit
        guns = [gun for gun in self._rules.guns(now, self._side, target) if self._is_willing(gun, target)]
        for gun in sorted(guns, key=lambda gun: (gun.id not in self._promises, -facts(now, gun).attack)):
            before, after = self._value(force, target), self._value([*force, gun], target)
            thrifty = len(self._cover([*force, gun], target) or ()) <= len(self._cover(force, target) or ())
            helps = after.attack > before.attack or after.modifier != before.modifier
            if after.legal and after.supplied and helps and (thrifty or gun.id in self._promises):
                force = [*force, gun]
        return force

    def _value(self, force: Sequence[Piece], target: Space) -> Valuation:
        return self._outlook.planned(force, target, supplied=self._cover(force, target) is not None)

    def _cover(self, force: Sequence[Piece], target: Space) -> Sequence[Piece] | None:
        """A supply unit keeps a point for the later target that it is promised to."""
        now, rules = self._now, self._rules
        wanting = {where(piece) for piece in force if rules.needs_supply(now, piece)}
        if not wanting:
            return ()
        later = self._targets[self._targets.index(target) + 1 :]
        kept = Counter(id for id, promised in self._promises.items() if promised in later)
        return rules.cover(now, self._side, wanting, self._spent + kept)
