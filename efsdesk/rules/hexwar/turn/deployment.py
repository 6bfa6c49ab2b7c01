"""Free set-up: units that the player places within an area before the first turn (ZONE-1)."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.display import Overlay, Zone
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted, first_few
from efsdesk.engine.zones import area_of, title_of
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.combat.choosing import DragUnits
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.terms import ARRIVING, SET_UP
from efsdesk.rules.hexwar.turn.sequence import sequence_of


class _Area(Struct, frozen=True):
    """`outside` refuses any other hex. The referee places units near `centre`, or with none near the enemy."""

    hexes: Collection[Space]
    outside: Refusal
    centre: Space | None = None


def _area(now: HexPosition, piece: Piece) -> _Area:
    unit = now.unit(piece)
    if around := unit.sets_up_around:
        centre, radius = around
        text = f"It sets up within {counted(radius, 'hex')} of {now.board.title(centre)}"
        return _Area(now.grid.within(centre, radius), Refusal(text), centre)
    titles = first_few([title_of(now.scenario, where) for where in unit.sets_up], 3)
    return _Area(area_of(now.scenario, unit.sets_up), refuse(f"It sets up in {titles}", "ZONE-1"))


def _unfit(now: HexPosition, piece: Piece, space: Space) -> Refusal | None:
    if space == piece.space:
        return Refusal("It is there already")
    return limits.crossing(now, [piece], (None, space)) or sequence_of(now).unfit_for_set_up(now, piece, space)


def sites(now: HexPosition, piece: Piece) -> Sites:
    area = _area(now, piece)

    def judge(space: Space) -> Target | Refusal:
        if space not in area.hexes:
            return area.outside
        return _unfit(now, piece, space) or Target(Deploy(piece.id, space))

    return Sites(area.outside.text, sorted(area.hexes), judge, lambda s: Tip(f"Set up in {now.board.title(s)}"))


def has_room(now: HexPosition, piece: Piece) -> bool:
    return any(not _unfit(now, piece, space) for space in _area(now, piece).hexes)


def placeable(now: HexPosition, side: str) -> list[Piece]:
    return [piece for piece in now.boxed(SET_UP, side) if has_room(now, piece)]


def prompt(now: HexPosition, side: str) -> Prompt:
    waiting = placeable(now, side)
    areas = (_area(now, piece) for piece in waiting if now.unit(piece).sets_up)
    return Prompt(
        side,
        "Set-up",
        f"Drag {counted(len(waiting), 'unit')} from the tray to the map." if waiting else "All are placed.",
        offers=(Offer("Place the rest for me", DeployRest(side)),) if waiting else (),
        waiting=ids_of(waiting),
        focus=_emptiest(now, waiting[0]) if waiting and now.unit(waiting[0]).sets_up else None,
        overlay=Overlay(tuple(dict.fromkeys(Zone(frozenset(a.hexes), "command", "Set-up area") for a in areas))),
    )


class Deploy(PhaseAction[HexPosition], frozen=True):
    piece: str
    space: Space

    def perform(self, play: Draft[HexPosition]) -> None:
        now, space = play.now, self.space
        play.log(f"{now.name(play.piece(self.piece))} sets up in {now.board.title(space)}", space=space)
        sequence_of(now).set_up(play, self.piece, space)


class DeployRest(PhaseAction[HexPosition], frozen=True):
    side: str

    def perform(self, play: Draft[HexPosition]) -> None:
        """Those with the least room go first, so that others do not take it."""
        opening = play.now
        for piece in sorted(opening.boxed(SET_UP, self.side), key=lambda piece: len(_area(opening, piece).hexes)):
            if (space := _emptiest(play.now, piece)) is not None:
                Deploy(piece.id, space).perform(play)


def _emptiest(now: HexPosition, piece: Piece) -> Space | None:
    area, distance = _area(now, piece), now.grid.distance
    centre = area.centre
    if centre is None:
        some = min(area.hexes, default=0)
        centre = min(sorted(now.held(now.foe(piece.side))), key=lambda space: distance(space, some), default=some)
    ranked = sorted(area.hexes, key=lambda space: (len(now.at(space)), distance(space, centre), space))
    return next((space for space in ranked if not _unfit(now, piece, space)), None)


def begin(play: Draft[H], sides: Sequence[str]) -> None:
    """For a game with no set-up stage of its own. Push what follows first."""
    waiting = {side: ids_of(play.now.boxed(SET_UP, side)) for side in sides}
    play.then(*(SettingUp(side=side, pieces=ids) for side, ids in waiting.items() if ids))


class SettingUp(DragUnits[HexPosition], frozen=True, kw_only=True, tag="setting-up"):
    """A unit can be shifted until its side ends the set-up. One that found no room becomes a reinforcement."""

    def candidates(self, now: HexPosition) -> list[Piece]:
        pieces = (now.pieces[id] for id in self.pieces)
        return [piece for piece in pieces if piece.space is not None or piece.box == SET_UP]

    def automatic(self, position: HexPosition) -> Action | None:
        """Its one button is not its only answer."""
        return None

    def pick_up(self, now: HexPosition, pieces: Sequence[Piece]) -> Sites | Refusal:
        return Refusal("Units set up one at a time") if len(pieces) > 1 else super().pick_up(now, pieces)

    def sites(self, now: HexPosition, group: Sequence[Piece]) -> Sites:
        return sites(now, group[0])

    def bystanders(self) -> Refusal:
        return refuse("Only the units that set up freely can be placed now", "ZONE-1")

    def prompt(self, position: HexPosition) -> Prompt:
        asked = prompt(position, self.side)
        going_on = asked.offers[0] if asked.offers else Offer("End set-up", EndPhase())
        return replace(asked, offers=(replace(going_on, role="main"),))

    def carry_out(self, draft: Draft[HexPosition], action: Action) -> None:
        if isinstance(action, PhaseAction):
            draft.then(self)
            action.perform(draft)
            return
        for piece in draft.now.boxed(SET_UP, self.side):
            draft.update(piece.id, box=ARRIVING)
        sequence_of(draft.now).end_set_up(draft, self.side)
