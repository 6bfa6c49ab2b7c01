"""What happens over a mission hex: roles, air combat, AA fire and the mission's effect (AIR-7 to AIR-17)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, refuse
from efsdesk.engine.answers import Confirm, Pick, Tick
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, Step
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.air.aircraft import AIR_COMBAT, CAS, aircraft, rating
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.charts import clamp
from efsdesk.rules.efs.combat.model import attacks_by_hex
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import DAMAGED, DESTROYED, FLOWN, INTERDICTION, MISSION, PHASE, READY, SIDES, foe
from efsdesk.rules.hexwar.words import rolled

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

    def run(self, play: Play) -> None:
        hexes = set()
        for side in SIDES:
            play.clear(missions_layer(side))
            for piece in aircraft(play.now, READY, side):
                if target := play.uncover(SENT + piece.id):
                    hexes.add(space := int(target))
                    play.put(replace(piece, box=MISSION).noted({_OVER: space}))
                    text = f"{play.now.name(piece)} flies to {play.now.board.title(space)}"
                    play.log(text, "AIR-5", space=space, kind="reveal")
        play.then(*(Meet(side=self.side, task=self.task, space=space) for space in sorted(hexes)))


class Meet(Step[Situation], frozen=True, kw_only=True, tag="air-meeting"):
    side: str
    task: str
    space: Space

    def run(self, play: Play) -> None:
        now = play.now
        play.then(Strike(task=self.task, space=self.space))
        if all(over(now, self.space, side) for side in SIDES):
            fighters = [p.id for side in SIDES for p in over(now, self.space, side) if now.profile(p).air == "fighter"]
            play.mark(fighters, _FIRING)
            roles = (Roles(side=side, task=self.task, space=self.space) for side in (self.side, foe(self.side)))
            play.then(*roles, Initiative(space=self.space))


class Roles(Decision[Situation], frozen=True, kw_only=True, tag="air-roles"):
    """AIR-7. A fighter with no rating for the mission has nothing to choose."""

    task: str
    space: Space

    def prompt(self, now: Situation) -> Prompt:
        offers = [Offer("Done", Confirm(), role="main")]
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

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, Tick):
            piece = play.piece(action.piece)
            play.put(piece.unmarked(_FIRING) if _FIRING in piece.marks else piece.marked(_FIRING))
            play.then(self)
        elif firing := _firing(over(play.now, self.space, self.side)):
            play.log(f"Named to fire: {play.now.names(firing)}", "AIR-7", space=self.space)


class Initiative(Step[Situation], frozen=True, kw_only=True, tag="air-initiative"):
    """AIR-8."""

    space: Space

    def run(self, play: Play) -> None:
        now = play.now
        armed = [side for side in SIDES if _firing(over(now, self.space, side))]
        if not armed:
            return
        roll = play.roll(10, "air initiative", self.space)
        result = now.charts.air.initiative[roll - 1]
        winner, advantage = result.rstrip("+"), result.endswith("+")
        said = "no air combat" if winner == "none" else f"{winner.capitalize()} initiative"
        if advantage:
            said += " with local advantage"
        play.log(f"Over {now.board.title(self.space)}: rolled {roll}, {said}", "AIR-8", space=self.space, kind="roll")
        if winner != "none":
            side = winner if winner in armed else armed[0]
            shooters = ids_of(_firing(over(now, self.space, side)))
            play.then(Pairing(side=side, space=self.space, shooters=shooters, advantage=advantage and side == winner))


class Pairing(Decision[Situation], frozen=True, kw_only=True, tag="air-pairing"):
    """AIR-9, or with `second` the extra shots of AIR-11. The first of `shooters` picks its target next."""

    space: Space
    shooters: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...] = ()
    advantage: bool = False
    second: bool = False

    def automatic(self, now: Situation) -> Action | None:
        return super().automatic(now) if self.shooters and over(now, self.space, foe(self.side)) else Confirm()

    def prompt(self, now: Situation) -> Prompt:
        enemies = over(now, self.space, foe(self.side))
        engaged = {target for _, target in self.pairs}
        loose = [] if self.second else [piece for piece in _firing(enemies) if piece.id not in engaged]

        def offer(piece: Piece) -> Offer:
            waits = None
            if loose and piece not in loose:
                waits = refuse("Every enemy firing unit is engaged first", "AIR-9")
            detail = f"Air combat {rating(now, piece, AIR_COMBAT)}, {'firing' if _FIRING in piece.marks else 'mission'}"
            return Offer(now.name(piece), Pick(piece.id), refusal=waits, detail=detail, group="Target", piece=piece.id)

        again = " to fire at again" if self.second else ""
        text = f"Choose a target for {now.name(now.pieces[self.shooters[0]])}{again}."
        return Prompt(self.side, "Air combat", text, tuple(map(offer, enemies)), focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, Pick):
            play.then(replace(self, shooters=self.shooters[1:], pairs=(*self.pairs, (self.shooters[0], action.piece))))
            return
        self._fire(play)
        if self.advantage:
            unhurt = ids_of(_firing(over(play.now, self.space, self.side)))
            play.then(Pairing(side=self.side, space=self.space, shooters=unhurt, second=True))

    def _fire(self, play: Play) -> None:
        """Fire is simultaneous, and a firing unit shoots back only at its first attacker. The worst result counts."""
        aloft = [pair for pair in self.pairs if all(play.piece(id).box == MISSION for id in pair)]
        first_attacker = {target: shooter for shooter, target in reversed(aloft)}
        replies = [(t, s) for t, s in first_attacker.items() if _FIRING in play.piece(t).marks and not self.second]
        hits = [(target, self._shot(play, shooter, target)) for shooter, target in (*aloft, *replies)]
        for fate in _FATES:
            for target in dict.fromkeys(target for target, result in hits if result == fate):
                if play.piece(target).box == MISSION:
                    to_box(play, target, _FATES[fate])

    def _shot(self, play: Play, shooter: str, target: str) -> str:
        now, chart = play.now, play.now.charts.air
        firer, victim = now.pieces[shooter], now.pieces[target]
        edge = clamp(rating(now, firer, AIR_COMBAT) - rating(now, victim, AIR_COMBAT), -3, 3)
        roll = play.roll(10, "air combat", shooter)
        bands = zip(_FATES, (chart.destroyed, chart.damaged, chart.aborted), strict=True)
        result = next((fate for fate, row in bands if roll <= row[edge + 3]), "missed")
        text = f"{now.name(firer)} fires at {now.name(victim)} ({edge:+}): rolled {roll}, {result}"
        play.log(text, "AIR-10", "AIR-11" if self.second else "AIR-9", space=self.space, kind="roll")
        return result


class Strike(Step[Situation], frozen=True, kw_only=True, tag="air-strike"):
    """AA fire at each mission unit, and the effect of those that get through."""

    task: str
    space: Space

    def run(self, play: Play) -> None:
        for side in SIDES:
            points = 0
            for piece in over(play.now, self.space, side):
                fate = ""
                if _FIRING not in piece.marks and not (fate := self._flak(play, piece)):
                    points += rating(play.now, piece, self.task)
                to_box(play, piece.id, _FATES.get(fate, FLOWN))
            if points:
                self._take_effect(play, side, points)

    def _flak(self, play: Play, piece: Piece) -> str:
        """AIR-12 to AIR-14."""
        now, chart = play.now, play.now.charts.air
        below = [unit for space in now.grid.within(self.space, 1) for unit in now.troops(space, foe(piece.side))]
        if not any(now.profile(unit).flak for unit in below):
            return ""
        drm = min(_MOST_FLAK, sum(now.profile(unit).anti_air for unit in below))
        model = chart.model(now.unit(piece).model)
        if model is not None and model in map(chart.model, chart.hard_to_hit):
            drm -= 1
        roll = play.roll(10, "flak", piece.id)
        fate = next((fate for fate in _FATES if roll + drm >= chart.flak[fate]), "")
        text = f"AA fire at {now.name(piece)}: {rolled(roll, drm)}, {fate or 'missed'}"
        play.log(text, "AIR-12", "AIR-14", space=self.space, kind="roll")
        return fate

    def _take_effect(self, play: Play, side: str, points: int) -> None:
        now, title = play.now, play.now.board.title(self.space)
        if self.task != CAS:
            level = min(_MOST_INTERDICTION, points)
            play.paint(INTERDICTION, {s: max(level, now.interdiction(s)) for s in now.grid.within(self.space, 1)})
            play.log(f"Interdiction level {level} at {title}", "AIR-15", space=self.space)
        elif attack := attacks_by_hex(now).get(self.space):
            play.add(attack.track(f"air.{side}"), points)
            text = f"{side.capitalize()} close air support at {title}: {counted(points, 'point')}"
            play.log(text, "AIR-17", space=self.space)
