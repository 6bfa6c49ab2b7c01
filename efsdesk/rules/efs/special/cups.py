"""Untried units and their cups (URM-1), which UR/MG units and militia share.

An untried unit's printed values read ?-?-MA, and its tried values are a secret known to nobody. What is in
each cup is public: it is the scenario's mix, less what has been revealed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.events import Added, Engaged, Event, Revealed, announce
from efsdesk.rules.efs.profile import Values, parse_values
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.terms import COUNTER, UNTRIED

BLANK = Values(0, 0, 0)
IN_THE_CUP = "?-?-?"
_TRIED = "tried."
_DRAWN = COUNTER + "drawn"


def cup_of(unit: EfsUnit) -> str:
    return "ur-mg" if unit.type == "ur-mg" else "militia"


def mix_of(now: Situation, cup: str) -> list[Values]:
    given = next((mix for name, mix in now.setup.cups.items() if name == cup), ())
    return sorted(filter(None, map(parse_values, given))) or sorted(
        filter(None, map(parse_values, now.charts.cups[cup]))
    )


def unseen(now: Situation, cup: str) -> list[Values]:
    """The mix less what is face up, or gone for good."""
    shown = (
        now.profile(p).levels[0]
        for p in now.pieces.values()
        if _DRAWN in p.marks and UNTRIED not in p.marks and cup_of(now.unit(p)) == cup
    )
    return sorted((Counter(mix_of(now, cup)) - Counter(shown)).elements()) or mix_of(now, cup)


def deal(play: Play, id: str) -> None:
    """Draw a face-down piece's tried values, keeping to the MA that it shows."""
    now, unit = play.now, play.state.units[id]
    cup = cup_of(unit)
    hidden = (
        secret.value
        for key, secret in now.state.secrets.items()
        if key.startswith(_TRIED) and cup_of(now.state.units[key.removeprefix(_TRIED)]) == cup
    )
    left = sorted((Counter(unseen(now, cup)) - Counter(filter(None, map(parse_values, hidden)))).elements())
    choices = _fitting(unit, left) or _fitting(unit, mix_of(now, cup)) or mix_of(now, cup)
    tried = choices[play.draw(len(choices))]
    # A blank has to show some MA, or it would give itself away.
    disguises = [values.move for values in mix_of(now, cup) if values != BLANK] or [0]
    disguise = disguises[play.draw(len(disguises))]
    shown = _shown_ma(unit)
    move = shown if shown is not None else disguise if tried == BLANK else tried.move
    _turn_down(play, id, tried if tried == BLANK else tried._replace(move=move), move)


def return_to_cup(play: Play, id: str) -> None:
    play.uncover(_TRIED + id)
    play.define(replace(play.state.units[id], values=IN_THE_CUP, back="", reduced=()))
    play.put(replace(play.piece(id), losses=0).unmarked(_DRAWN).marked(UNTRIED))


def is_dealt(play: Play, id: str) -> bool:
    return _TRIED + id in play.state.secrets


def reveal(play: Play, id: str, *rules: str) -> None:
    piece = play.piece(id)
    if UNTRIED not in piece.marks:
        return
    if not is_dealt(play, id):
        deal(play, id)
    tried = play.uncover(_TRIED + id)
    play.define(replace(play.state.units[id], values=tried))
    play.unmark([id], UNTRIED)
    play.log(f"{play.now.name(piece)} is revealed: {tried}", *rules, space=piece.space, kind="reveal")
    announce(play, Revealed(id, blank=parse_values(tried) == BLANK))


def _shown_ma(unit: EfsUnit) -> int | None:
    shown = parse_values(unit.values)
    return None if shown is None or unit.values.strip().endswith("?") else shown.move


def _fitting(unit: EfsUnit, mix: Sequence[Values]) -> list[Values]:
    alike = [values for values in mix if _shown_ma(unit) in (None, values.move)]
    return alike + [values for values in mix if values == BLANK and values not in alike] if alike else []


def _sides(unit: EfsUnit) -> tuple[str, Values | None]:
    """The untried side as written, and the tried values if the designer fixed them."""
    if "?" in unit.back or not (unit.back or "?" in unit.values):
        return unit.back or unit.values, parse_values(unit.values) if "?" not in unit.values else None
    return unit.values, parse_values(unit.back)


def _turn_down(play: Play, id: str, tried: Values, move: int) -> None:
    play.define(replace(play.state.units[id], values=f"?-?-{move}", back=""))
    play.hide(_TRIED + id, str(tried))
    play.mark([id], UNTRIED, _DRAWN)


class Cups(Special):
    def claims(self, unit: EfsUnit) -> bool:
        return UNTRIED in unit.traits or "?" in unit.values + unit.back

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        for n, unit in enumerate(units):
            tried = _sides(unit)[1] if self.claims(unit) else None
            if tried and tried not in mix_of(now, cup_of(unit)):
                message = f"{tried} is not in the {cup_of(unit)} cup, so its range will mislead; add it to [cups]"
                yield Problem("warning", message, ("units", n, "back"), unit.hex, unit.id)

    def hidden_defense(self, now: Situation, untried: Sequence[Piece]) -> tuple[int, int]:
        alike = defaultdict(list)
        for piece in untried:
            alike[cup_of(now.unit(piece)), _shown_ma(now.unit(piece))].append(piece)
        least = most = 0
        for (cup, _), pieces in alike.items():
            mix = _fitting(now.unit(pieces[0]), unseen(now, cup)) or mix_of(now, cup)
            defenses = sorted([values.defense for values in mix] * (1 if len(mix) >= len(pieces) else len(pieces)))
            least, most = least + sum(defenses[: len(pieces)]), most + sum(defenses[-len(pieces) :])
        return least, most

    def on(self, play: Play, event: Event) -> None:
        match event:
            case Added(units):
                self._hide(play, [unit for unit in units if self.claims(unit)])
                play.unmark((unit.id for unit in units if not self.claims(unit)), UNTRIED)
            case Engaged(ids):
                for id in ids:
                    reveal(play, id, "URM-5" if cup_of(play.state.units[id]) == "ur-mg" else "MIL-3")

    def _hide(self, play: Play, units: Sequence[EfsUnit]) -> None:
        for unit in units:
            face, tried = _sides(unit)
            shown = replace(
                unit, values=face, back="", traits=tuple(trait for trait in unit.traits if trait != UNTRIED)
            )
            play.define(shown)
            play.mark([unit.id], UNTRIED)
            if tried:
                move = _shown_ma(shown)
                _turn_down(play, unit.id, tried, tried.move if move is None else move)
        for unit in units:
            waits_in_cup = unit.type == "ur-mg" and play.piece(unit.id).box == terms.ARRIVING and not unit.arrives
            if not is_dealt(play, unit.id) and not waits_in_cup:
                deal(play, unit.id)
