"""What happens over a mission hex: roles, air combat, AA fire and the mission's effect (AIR-7 to AIR-17)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, refuse
from efsdesk.engine.answers import Confirm, Pick, Tick
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, Step
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.air.aircraft import AIR_COMBAT, CAS, aircraft, rating
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.charts import clamp
from efsdesk.rules.efs.combat.model import attacks_by_hex
from efsdesk.rules.efs.combat.wording import rolled
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import DAMAGED, DESTROYED, FLOWN, INTERDICTION, MISSION, PHASE, READY, SIDES, foe

SENT = PHASE + "sent."
_OVER, _FIRING = PHASE + "over", PHASE + "firing"
_FATES = {"destroyed": DESTROYED, "damaged": DAMAGED, "aborted": FLOWN}
_MOST_FLAK, _MOST_INTERDICTION = 2, 2


def missions_layer(side: str) -> str:
    """How many aircraft a side has sent to each hex, which both sides can see."""
    return f"{PHASE}missions.{side}"


def over(now: Situation, space: Space, side: str) -> list[Piece]:
    return [piece for piece in aircraft(now, MISSION, side) if piece.notes.get(_OVER) == space]


def _firing(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if _FIRING in piece.marks]


class Reveal(Step[Situation], frozen=True, kw_only=True, tag="reveal-missions"):
    """`side` is the phasing player."""

    side: str
    task: str

    def run(self, draft: Play) -> None:
        hexes = set()
        for side in SIDES:
            draft.clear(missions_layer(side))
            for piece in aircraft(draft.now, READY, side):
                if target := draft.uncover(SENT + piece.id):
                    hexes.add(space := int(target))
                    draft.put(replace(piece, box=MISSION).noted({_OVER: space}))
                    draft.log(
                        f"{draft.now.name(piece)} flies to {draft.now.board.title(space)}",
                        "AIR-5",
                        space=space,
                        kind="reveal",
                    )
        draft.then(*(Meet(side=self.side, task=self.task, space=space) for space in sorted(hexes)))


class Meet(Step[Situation], frozen=True, kw_only=True, tag="air-meeting"):
    side: str
    task: str
    space: Space

    def run(self, draft: Play) -> None:
        now = draft.now
        draft.then(Strike(task=self.task, space=self.space))
        if all(over(now, self.space, side) for side in SIDES):
            fighters = [p.id for side in SIDES for p in over(now, self.space, side) if now.profile(p).air == "fighter"]
            draft.mark(fighters, _FIRING)
            roles = (Roles(side=side, task=self.task, space=self.space) for side in (self.side, foe(self.side)))
            draft.then(*roles, Initiative(space=self.space))


class Roles(Decision[Situation], frozen=True, kw_only=True, tag="air-roles"):
    """AIR-7. A fighter with no rating for the mission has nothing to choose."""

    task: str
    space: Space

    def prompt(self, position: Situation) -> Prompt:
        now, offers = position, [Offer("Done", Confirm(), role="main")]
        for piece in over(now, self.space, self.side):
            refusal = None
            if now.profile(piece).air != "fighter":
                refusal = refuse("A bomber is always a mission unit", "AIR-7")
            elif not rating(now, piece, self.task):
                refusal = refuse("It has no rating for this mission, so it fires", "AIR-7")
            action, firing = Tick(piece.id), _FIRING in piece.marks
            offers.append(
                Offer(now.name(piece), action, refusal=refusal, group="Firing units", checked=firing, piece=piece.id)
            )
        text = f"Over {now.board.title(self.space)}: ticked fighters fire and give up the mission (AIR-7)."
        return Prompt(self.side, "Air combat", text, tuple(offers), focus=self.space)

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, Tick):
            piece = draft.piece(action.piece)
            draft.put(piece.unmarked(_FIRING) if _FIRING in piece.marks else piece.marked(_FIRING))
            draft.then(self)
        elif firing := _firing(over(draft.now, self.space, self.side)):
            draft.log(f"Named to fire: {draft.now.names(firing)}", "AIR-7", space=self.space)


class Initiative(Step[Situation], frozen=True, kw_only=True, tag="air-initiative"):
    """AIR-8."""

    space: Space

    def run(self, draft: Play) -> None:
        now = draft.now
        armed = [side for side in SIDES if _firing(over(now, self.space, side))]
        if not armed:
            return
        roll = draft.roll(10, "air initiative", self.space)
        result = now.charts.air.initiative[roll - 1]
        winner, advantage = result.rstrip("+"), result.endswith("+")
        said = "no air combat" if winner == "none" else f"{winner.capitalize()} initiative"
        if advantage:
            said += " with local advantage"
        draft.log(f"Over {now.board.title(self.space)}: rolled {roll}, {said}", "AIR-8", space=self.space, kind="roll")
        if winner != "none":
            side = winner if winner in armed else armed[0]
            shooters = tuple(piece.id for piece in _firing(over(now, self.space, side)))
            draft.then(Pairing(side=side, space=self.space, shooters=shooters, advantage=advantage and side == winner))


class Pairing(Decision[Situation], frozen=True, kw_only=True, tag="air-pairing"):
    """AIR-9, or with `second` the extra shots of AIR-11. The first of `shooters` picks its target next."""

    space: Space
    shooters: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...] = ()
    advantage: bool = False
    second: bool = False

    def automatic(self, position: Situation) -> Action | None:
        return (
            super().automatic(position) if self.shooters and over(position, self.space, foe(self.side)) else Confirm()
        )

    def prompt(self, position: Situation) -> Prompt:
        now, enemies = position, over(position, self.space, foe(self.side))
        engaged = {target for _, target in self.pairs}
        loose = [] if self.second else [piece for piece in _firing(enemies) if piece.id not in engaged]

        def offer(piece: Piece) -> Offer:
            waits = (
                refuse("Every enemy firing unit is engaged first", "AIR-9") if loose and piece not in loose else None
            )
            detail = f"Air combat {rating(now, piece, AIR_COMBAT)}, {'firing' if _FIRING in piece.marks else 'mission'}"
            action = Pick(piece.id)
            return Offer(now.name(piece), action, refusal=waits, detail=detail, group="Target", piece=piece.id)

        again = " to fire at again" if self.second else ""
        text = f"Choose a target for {now.name(now.pieces[self.shooters[0]])}{again}."
        return Prompt(self.side, "Air combat", text, tuple(map(offer, enemies)), focus=self.space)

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, Pick):
            draft.then(replace(self, shooters=self.shooters[1:], pairs=(*self.pairs, (self.shooters[0], action.piece))))
            return
        aloft = [pair for pair in self.pairs if all(draft.piece(id).box == MISSION for id in pair)]
        first_attacker = {target: shooter for shooter, target in reversed(aloft)}
        replies = [(t, s) for t, s in first_attacker.items() if _FIRING in draft.piece(t).marks and not self.second]
        hits = [(target, self._shot(draft, shooter, target)) for shooter, target in (*aloft, *replies)]
        for fate in _FATES:
            for target in dict.fromkeys(target for target, result in hits if result == fate):
                if draft.piece(target).box == MISSION:
                    to_box(draft, target, _FATES[fate])
        if self.advantage:
            unhurt = tuple(piece.id for piece in _firing(over(draft.now, self.space, self.side)))
            draft.then(Pairing(side=self.side, space=self.space, shooters=unhurt, second=True))

    def _shot(self, draft: Play, shooter: str, target: str) -> str:
        now, chart = draft.now, draft.now.charts.air
        firer, victim = now.pieces[shooter], now.pieces[target]
        edge = clamp(rating(now, firer, AIR_COMBAT) - rating(now, victim, AIR_COMBAT), -3, 3)
        roll = draft.roll(10, "air combat", shooter)
        bands = zip(_FATES, (chart.destroyed, chart.damaged, chart.aborted), strict=True)
        result = next((fate for fate, row in bands if roll <= row[edge + 3]), "missed")
        text = f"{now.name(firer)} fires at {now.name(victim)} ({edge:+}): rolled {roll}, {result}"
        draft.log(text, "AIR-10", "AIR-11" if self.second else "AIR-9", space=self.space, kind="roll")
        return result


class Strike(Step[Situation], frozen=True, kw_only=True, tag="air-strike"):
    """AA fire at each mission unit, and the effect of those that get through."""

    task: str
    space: Space

    def run(self, draft: Play) -> None:
        for side in SIDES:
            points = 0
            for piece in over(draft.now, self.space, side):
                worth = 0 if _FIRING in piece.marks else rating(draft.now, piece, self.task)
                fate = "" if _FIRING in piece.marks else self._flak(draft, piece)
                points += 0 if fate else worth
                to_box(draft, piece.id, _FATES.get(fate, FLOWN))
            if points:
                self._take_effect(draft, side, points)

    def _flak(self, draft: Play, piece: Piece) -> str:
        """AIR-12 to AIR-14."""
        now, chart = draft.now, draft.now.charts.air
        below = [unit for space in now.grid.within(self.space, 1) for unit in now.troops(space, foe(piece.side))]
        if not any(now.profile(unit).flak for unit in below):
            return ""
        drm = min(_MOST_FLAK, sum(now.profile(unit).anti_air for unit in below))
        model = chart.model(now.unit(piece).model)
        if model is not None and model in map(chart.model, chart.hard_to_hit):
            drm -= 1
        roll = draft.roll(10, "flak", piece.id)
        fate = next((fate for fate in _FATES if roll + drm >= chart.flak[fate]), "")
        text = f"AA fire at {now.name(piece)}: {rolled(roll, drm)}, {fate or 'missed'}"
        draft.log(text, "AIR-12", "AIR-14", space=self.space, kind="roll")
        return fate

    def _take_effect(self, draft: Play, side: str, points: int) -> None:
        now, title = draft.now, draft.now.board.title(self.space)
        if self.task != CAS:
            level = min(_MOST_INTERDICTION, points)
            draft.paint(INTERDICTION, {s: max(level, now.interdiction(s)) for s in now.grid.within(self.space, 1)})
            draft.log(f"Interdiction level {level} at {title}", "AIR-15", space=self.space)
        elif attack := attacks_by_hex(now).get(self.space):
            draft.add(attack.track(f"air.{side}"), points)
            draft.log(
                f"{side.capitalize()} close air support at {title}: {counted(points, 'point')}",
                "AIR-17",
                space=self.space,
            )
