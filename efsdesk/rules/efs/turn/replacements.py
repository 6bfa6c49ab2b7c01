"""The Replacements phase (REPL-1 to REPL-5)."""

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Reminder, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Granted, announce
from efsdesk.rules.efs.boxes import enter, to_box
from efsdesk.rules.efs.charts import clamp
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.supply import sources, unsupplied_hex
from efsdesk.rules.efs.terms import MUD, PHASE, SOVIET, TURN, foe
from efsdesk.rules.efs.turn.arrivals import scheduled
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.words import rolled

_AIR, _REPLACED = PHASE + "air-rp", TURN + "replaced"
_GAINS = {
    "strongpoints": "strongpoint",
    "type-i": "type I point",
    "type-a": "type A point",
    "air": "air point",
    "release": "garrison release",
    "mandated": "Mandated Attack",
}


class Replacements(StageRules):
    def begin(self, play: Play) -> None:
        now = play.now
        due = scheduled(now, self.side)
        gains = {"type-i": due.type_i, "type-a": due.type_a, "air": due.air}
        if any(gains.values()):
            play.log(f"{self.side.capitalize()} replacements arrive: {_listed(gains)}", "REPL-1")
        self._receive(play, gains)
        if self.side == SOVIET and now.options.replacements_table:
            roll, drm = play.roll(10, "replacements"), now.number(terms.MANDATED)
            if now.weather == MUD:
                drm -= 1
            gains = {row: cells[clamp(roll + drm, 1, len(cells)) - 1] for row, cells in now.charts.replacements.items()}
            play.log(
                f"Soviet replacements: {rolled(roll, drm)}, for {_listed(gains)}",
                "REPL-1",
                "REPL-2",
                kind="roll",
            )
            self._receive(play, gains)

    def idle(self, now: Situation) -> bool:
        return not self._offers(now)

    def prompt(self, now: Situation) -> Prompt:
        held = {kind: now.number(f"{self.side}.{kind}") for kind in ("type-i", "type-a")} | {"air": now.number(_AIR)}
        lapsing = []
        if (air := now.number(_AIR)) and now.boxed(terms.DESTROYED, self.side):
            lapsing.append(Reminder(f"{counted(air, 'air point')} will lapse (REPL-3)"))
        return Prompt(
            self.side,
            now.phase.title,
            f"You have {_listed(held)} to spend. Unspent type I and A points are saved.",
            offers=tuple(self._offers(now)),
            reminders=tuple(lapsing),
            waiting=tuple(p.id for p in now.boxed(terms.CADRE, self.side) if isinstance(pick_up(now, p), Sites)),
        )

    def _receive(self, play: Play, gains: dict[str, int]) -> None:
        tracks = {kind: f"{self.side}.{kind}" for kind in ("type-i", "type-a")}
        tracks |= {"air": _AIR, "mandated": terms.MANDATED}
        for row, amount in gains.items():
            if row in tracks:
                play.add(tracks[row], amount)
            elif amount:
                announce(play, Granted(row, amount))

    def _offers(self, now: Situation) -> list[Offer]:
        own = _worn(now, self.side).pieces
        found = [
            Offer(now.name(piece), offer.action, detail=offer.label, group="Restore", piece=piece.id)
            for piece in own
            for offer in offers(now, piece)
            if offer.refusal is None
        ]
        for piece in now.boxed(terms.CADRE, self.side):
            if isinstance(sites := pick_up(now, piece), Sites) and sites.lit:
                price = f"1 {_GAINS[now.profile(piece).replacement]}"
                found.append(Offer(now.name(piece), targets=sites, detail=price, group="Rebuild"))
        return found


@per_piece
def _worn(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and (piece.losses > 0 or piece.box == terms.DESTROYED)


def unaffordable(now: Situation, side: str, kind: str, rule: str) -> Refusal | None:
    if not now.acting(side, "replacements"):
        return refuse("Only in the Replacements phase", rule)
    return None if now.number(f"{side}.{kind}") > 0 else refuse(f"No {_GAINS[kind]} is left", rule, "REPL-3")


def cannot_replenish(now: Situation, piece: Piece) -> Refusal | None:
    """REPL-4, apart from the price."""
    if not piece.losses:
        return refuse("It is at full strength", "REPL-4")
    if terms.OOS in piece.marks:
        return refuse("It is Out of Supply", "REPL-4", "SUP-12")
    if where(piece) in now.zoc(foe(piece.side)):
        return refuse("It is in an enemy ZOC", "REPL-4")
    return refuse("It has taken a step this turn", "REPL-4") if _REPLACED in piece.marks else None


def cannot_rebuild(now: Situation, piece: Piece) -> Refusal | None:
    if terms.DISBANDED in piece.marks:
        return refuse("A disbanded HQ returns by passing a recovery roll", "HQ-8")
    profile = now.profile(piece)
    return None if profile.rebuilds and profile.combat else refuse("It can never be rebuilt", "REPL-5")


def cannot_rebuild_in(now: Situation, piece: Piece, space: Space) -> Refusal | None:
    """REPL-5: the hex must be supplied, and outside enemy ZOC."""
    if space in now.zoc(foe(piece.side)):
        return refuse(f"{now.board.title(space)} is in an enemy ZOC", "REPL-5")
    return unsupplied_hex(now, piece.side, space, "REPL-5") or special_refusal(now, piece, "rebuild", space)


def offers(now: Situation, piece: Piece) -> list[Offer]:
    profile = now.profile(piece)
    if piece.box == terms.DESTROYED:
        able = now.acting(piece.side, "replacements") and now.number(_AIR)
        refusal = None if able else refuse("It takes an air point, in the Replacements phase", "REPL-3")
        return [Offer("Return to Flown, for 1 air point", RestoreAir(piece.id), refusal=refusal)]
    if piece.space is None or profile.steps == 1:
        return []
    refusal = unaffordable(now, piece.side, profile.replacement, "REPL-4") or cannot_replenish(now, piece)
    label = f"Add a step, for 1 {_GAINS[profile.replacement]}"
    return [Offer(label, Replenish(piece.id), refusal=refusal, detail="It cannot move or attack this turn")]


def pick_up(now: Situation, piece: Piece) -> Sites | Refusal:
    """REPL-5, for a piece in the Cadre Box."""
    side, profile = piece.side, now.profile(piece)
    if refusal := cannot_rebuild(now, piece) or unaffordable(now, side, profile.replacement, "REPL-5"):
        return refusal
    cities = (space for space in now.terrain.hexes(Quality.CITY) if now.owner(space) == side)
    places = {*cities, *sources(now, side)}

    def judge(space: Space) -> Target | Refusal:
        if space not in places:
            return refuse("A unit is rebuilt in a friendly city or source hex", "REPL-5")
        return cannot_rebuild_in(now, piece, space) or Target(Rebuild(piece.id, space))

    return Sites(
        "Drop it on a lit hex",
        places,
        judge,
        lambda space: Tip(f"Rebuild in {now.board.title(space)}", ("With one step",)),
    )


def replenish(play: Play, id: str, *rules: str) -> None:
    piece = play.piece(id)
    play.put(replace(piece, losses=piece.losses - 1).marked(_REPLACED, terms.DO_NOT_MOVE))
    play.log(f"{play.now.name(piece)} gains a step: now {play.now.values(play.piece(id))}", *rules, space=piece.space)


def rebuild(play: Play, id: str, space: Space, *rules: str) -> None:
    now, piece = play.now, play.piece(id)
    play.put(replace(piece, losses=now.profile(piece).steps - 1).marked(_REPLACED))
    play.log(f"{now.name(piece)} is rebuilt in {now.board.title(space)}", *rules, space=space)
    enter(play, id, [space], "rebuilt")


class Replenish(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        _spend_point(play, play.piece(self.piece))
        replenish(play, self.piece, "REPL-4")


class Rebuild(PhaseAction[Situation], frozen=True):
    piece: str
    space: Space

    def perform(self, play: Play) -> None:
        _spend_point(play, play.piece(self.piece))
        rebuild(play, self.piece, self.space, "REPL-5")


def _spend_point(play: Play, piece: Piece) -> None:
    play.add(f"{piece.side}.{play.now.profile(piece).replacement}", -1)


class RestoreAir(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        play.add(_AIR, -1)
        play.log(f"{play.now.name(play.piece(self.piece))} returns to the Flown box", "REPL-3")
        to_box(play, self.piece, terms.FLOWN)


def _listed(gains: dict[str, int]) -> str:
    def said(row: str, amount: int) -> str:
        if row == "type-e":
            return f"{amount} of them type E"
        return counted(amount, _GAINS.get(row, row))

    return in_a_row([said(row, amount) for row, amount in gains.items() if amount] or ["nothing"])
