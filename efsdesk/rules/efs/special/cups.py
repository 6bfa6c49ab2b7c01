"""Untried units and their cups (URM-1), which UR/MG units and militia share.

An untried unit's printed values read ?-?-MA, and its tried values are a secret known to nobody. What is in
each cup is public: it is the scenario's mix, less what has been revealed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations_with_replacement
from math import comb, prod
from random import Random

from msgspec.structs import replace

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import grouped
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Added, Announcement, Engaged, Revealed, announce
from efsdesk.rules.efs.combat.model import Assault
from efsdesk.rules.efs.profile import parse_values
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.terms import COUNTER, UNTRIED
from efsdesk.rules.hexwar.values import Values

_RULEBOOK = """
# Fortified-region machine-gun units (UR/MG)
URM-1 (sourced, reading) UR/MG and militia units are drawn at random from a cup and placed untried side up. Their tried
    values are hidden from both players.
    Note: What is in each cup is public. A 0-0-0 shows the MA of another counter until it is revealed.
"""

BLANK = Values(0, 0, 0)
IN_THE_CUP = "?-?-?"
_TRIED, _PICTURES = "tried.", "pictures."
_DRAWN = COUNTER + "drawn"


def cup_of(unit: EfsUnit) -> str:
    return "ur-mg" if unit.type == "ur-mg" else "militia"


def mix_of(now: Situation, cup: str) -> list[Values]:
    """The scenario's, or else the chart's."""
    given = next((mix for name, mix in now.setup.cups.items() if name == cup), ())
    return _parsed(given) or _parsed(now.charts.cups[cup])


def unseen(now: Situation, cup: str) -> list[Values]:
    """The mix less what is face up, or gone for good."""
    shown = (now.profile(piece).levels[0] for piece in _drawn(now, cup).pieces if UNTRIED not in piece.marks)
    return sorted((Counter(mix_of(now, cup)) - Counter(shown)).elements()) or mix_of(now, cup)


def told(now: Situation, cup: str) -> str:
    mix = (f"{values} ×{n}" if n > 1 else str(values) for values, n in Counter(unseen(now, cup)).items())
    return f"Not yet seen: {', '.join(mix)} (URM-1)"


def mean_strengths(now: Situation, untried: Piece) -> tuple[float, float]:
    """The attack and defense of a face-down counter, on average over all that it could be."""
    mix = _could_be(now, cup_of(now.unit(untried)), now.values(untried).move, 1)
    return sum(values.attack for values in mix) / len(mix), sum(values.defense for values in mix) / len(mix)


def hidden_defense(now: Situation, untried: Sequence[Piece]) -> tuple[int, int]:
    """The least and most defense that these face-down pieces may have between them."""
    least = most = 0
    for (cup, move), count in Counter((cup_of(now.unit(p)), now.values(p).move) for p in untried).items():
        defenses = sorted(values.defense for values in _could_be(now, cup, move, count))
        least, most = least + sum(defenses[:count]), most + sum(defenses[-count:])
    return least, most


def possible_secrets(now: Situation, untried: Sequence[Piece]) -> Iterable[tuple[Fraction, dict[str, str]]]:
    """What these face-down pieces may hide, with the chance of each case. It rests on no secret."""
    alike = grouped(untried, lambda p: (cup_of(now.unit(p)), now.values(p).move, p.space, now.steps(p)))
    pieces = list(chain(*alike.values()))
    found: dict[object, tuple[Fraction, dict[str, str]]] = {}
    for chance, hands in _deals(now, list(alike.values()), Counter()):
        dealt = {piece.id: tried for piece, tried in zip(pieces, chain(*hands), strict=True)}
        # One deal stands for all that defend as strongly, with the same steps.
        defense = tuple(sum(tried.defense for tried in hand) for hand in hands)
        likeness = defense, tuple(_steps(now, id, tried) for id, tried in dealt.items())
        so_far = found[likeness][0] if likeness in found else 0
        found[likeness] = so_far + chance, {_TRIED + id: str(tried) for id, tried in dealt.items()}
    return found.values()


def deal(play: Play, id: str) -> None:
    """Draw a face-down piece's tried values. The MA that it shows depends on nothing secret."""
    now, unit = play.now, play.now.state.units[id]
    cup = cup_of(unit)
    down = _face_down(now, cup)
    # A blank shows the MA of some other counter, or it would give itself away.
    moves = Counter(values.move for values in unseen(now, cup) if values != BLANK)
    spare = sorted((moves - Counter(now.values(piece).move for piece in down) or moves).elements()) or [0]
    drawn, shown = play.draw(spare, "untried side", id), shown_ma(unit)
    move = drawn if shown is None else shown
    # A game played on from a masked view has lost the others' values.
    secrets = (now.state.secrets.get(_TRIED + piece.id) for piece in down)
    hidden = Counter(parse_values(secret.value) for secret in secrets if secret)
    left = sorted(Counter({v: n - hidden[v] for v, n in Counter(unseen(now, cup)).items()}).elements())
    choices = _fitting(move, left) or _fitting(move, mix_of(now, cup)) or mix_of(now, cup)
    tried = play.draw(choices, "tried side", id)
    _turn_down(play, id, tried if tried == BLANK else tried._replace(move=move), move)


def return_to_cup(play: Play, id: str) -> None:
    play.uncover(_TRIED + id)
    play.define(replace(play.now.state.units[id], values=IN_THE_CUP, back="", reduced=(), pictures=_shown(play, id)))
    play.put(replace(play.piece(id), losses=0).unmarked(_DRAWN).marked(UNTRIED))


def waits_in_cup(unit: EfsUnit, piece: Piece) -> bool:
    """Of a counter that has just joined the game: a UR/MG unit that is neither set up nor due to arrive."""
    return unit.type == "ur-mg" and piece.box in (terms.ARRIVING, terms.CADRE, terms.ELIMINATED) and not unit.arrives


def is_dealt(play: Play, id: str) -> bool:
    return _TRIED + id in play.state.secrets


def reveal(play: Play, id: str, *rules: str) -> None:
    piece = play.piece(id)
    if UNTRIED not in piece.marks:
        return
    if not is_dealt(play, id):
        deal(play, id)
    tried = play.uncover(_TRIED + id)
    play.define(replace(play.now.state.units[id], values=tried, pictures=_shown(play, id, tried)))
    play.unmark([id], UNTRIED)
    play.log(f"{play.now.name(piece)} is revealed: {tried}", *rules, space=piece.space, kind="reveal")
    announce(play, Revealed(id, blank=parse_values(tried) == BLANK))


def shown_ma(unit: EfsUnit) -> int | None:
    shown = parse_values(unit.values)
    return None if shown is None or unit.values.strip().endswith("?") else shown.move


def with_backs(now: Situation, units: Sequence[EfsUnit]) -> list[EfsUnit]:
    """With tried values to print, so that a cup can be drawn from on a real table.

    They are dealt from the public mix alone, and tell nothing of what a game has drawn.
    """
    units = [replace(u, values=IN_THE_CUP) if u.type == "ur-mg" and not u.values else u for u in units]
    untried = [unit for unit in units if "?" in unit.values]
    left = {cup: Counter(unseen(now, cup)) for cup in map(cup_of, untried)}
    for unit in untried:
        left[cup_of(unit)].subtract(filter(None, [parse_values(unit.back)]))
    dice, backs = Random(0), {}
    # Those that show their MA have fewer values to choose from, so they draw first.
    for unit in sorted((unit for unit in untried if not unit.back), key=lambda unit: shown_ma(unit) is None):
        cup, move = cup_of(unit), shown_ma(unit)
        fitting = [values for values in left[cup].elements() if move in (None, values.move) or values == BLANK]
        # A blank fits any counter, but is dealt only as often as the mix holds it.
        again = [values for values in mix_of(now, cup) if move in (None, values.move) and values != BLANK]
        drawn = dice.choice(fitting or again or mix_of(now, cup))
        left[cup][drawn] -= 1
        backs[unit.id] = str(drawn if move is None or drawn == BLANK else drawn._replace(move=move))
    return [replace(unit, back=backs.get(unit.id, unit.back)) for unit in units]


def _parsed(mix: Iterable[str]) -> list[Values]:
    return sorted(filter(None, map(parse_values, mix)))


@cached
def _steps(now: Situation, id: str, tried: Values) -> int:
    return 0 if tried == BLANK else now.profile_for(replace(now.state.units[id], values=str(tried))).steps


@per_piece
def _drawn(now: Situation, piece: Piece, cup: str) -> bool:
    return _DRAWN in piece.marks and cup_of(now.unit(piece)) == cup


def _face_down(now: Situation, cup: str) -> list[Piece]:
    """The pieces that have drawn their values from this cup and not yet shown them."""
    return [piece for piece in _drawn(now, cup).pieces if UNTRIED in piece.marks]


def _fitting(move: int, mix: Sequence[Values]) -> list[Values]:
    """What a counter that shows this MA could be."""
    fits = any(values.move == move for values in mix)
    return [values for values in mix if values.move == move or values == BLANK] if fits else []


def _could_be(now: Situation, cup: str, move: int, count: int) -> list[Values]:
    """What so many face-down counters that show this MA were drawn from, as far as anyone can tell."""
    mix = _fitting(move, unseen(now, cup))
    rivals = sum(now.values(piece).move == move for piece in _face_down(now, cup))
    if max(rivals, count) > sum(values != BLANK for values in mix):
        # With more counters than the cup has values, the mix is dealt again.
        return (_fitting(move, mix_of(now, cup)) or mix_of(now, cup)) * count
    return mix


def _hands(mix: Counter[Values], count: int) -> Iterator[tuple[Fraction, tuple[Values, ...]]]:
    """Each set of so many that may be drawn from a mix, with its chance."""
    for hand in combinations_with_replacement(sorted(mix), count):
        if ways := prod(comb(mix[values], n) for values, n in Counter(hand).items()):
            yield Fraction(ways, comb(mix.total(), count)), hand


def _deals(
    now: Situation, groups: Sequence[Sequence[Piece]], taken: Counter[tuple[str, Values]]
) -> Iterator[tuple[Fraction, list[tuple[Values, ...]]]]:
    """A hand for each group of like counters, in every way. `taken` is what earlier groups hold of each cup."""
    if not groups:
        yield Fraction(1), []
        return
    group, cup, move = groups[0], cup_of(now.unit(groups[0][0])), now.values(groups[0][0]).move
    mix = Counter(_could_be(now, cup, move, len(group)))
    left = mix - Counter({values: taken[cup, values] for values in mix})
    for chance, hand in _hands(left if left.total() >= len(group) else mix, len(group)):
        shown = tuple(values if values == BLANK else values._replace(move=move) for values in hand)
        for share, rest in _deals(now, groups[1:], taken + Counter((cup, values) for values in hand)):
            yield chance * share, [shown, *rest]


def _starts_untried(unit: EfsUnit, piece: Piece) -> bool:
    """`values` is the side that is up, so ?-?-4 only on the `back` is a unit that has been tried."""
    if UNTRIED in unit.traits or "?" in unit.values:
        return True
    if unit.type == "ur-mg" and (not unit.values or piece.space is None):
        return True
    return (unit.type == "ur-mg" or "militia" in unit.traits) and bool(unit.back) and "?" not in unit.back


def _sides(unit: EfsUnit) -> tuple[str, Values | None]:
    """The untried side as written, and the tried values if the designer fixed them."""
    if "?" in unit.values or not unit.values or (unit.back and "?" not in unit.back):
        tried = None if "?" in unit.back else parse_values(unit.back)
        return unit.values or IN_THE_CUP, tried
    return unit.back or unit.values, parse_values(unit.values)


def _without_back(unit: EfsUnit) -> EfsUnit:
    return replace(unit, back="", pictures=unit.pictures[:1] + unit.pictures[2:])


def _hide_pictures(play: Play, unit: EfsUnit) -> None:
    """Even a picture's name could tell the tried values, so the names are a secret too."""
    untried, tried = _sides(unit)
    down, up = unit.pictures[:1], unit.pictures[1:]
    if unit.values and untried != unit.values:
        down, up = unit.pictures[1:2], _without_back(unit).pictures
    elif "?" not in unit.values and not unit.back and tried:
        down, up = (), unit.pictures
    play.hide(_PICTURES + unit.id, "/".join([str(tried), "".join(down), *up]))


def _shown(play: Play, id: str, revealed: str = "") -> tuple[str, ...]:
    """Its pictures while it is face down, or once it is revealed. None shows values that were drawn by lot."""
    if (secret := play.state.secrets.get(_PICTURES + id)) is None:
        return ()
    tried, down, *up = secret.value.split("/")
    if revealed:
        return tuple(up) if revealed == tried else ()
    return (down,) if down else ()


def _turn_down(play: Play, id: str, tried: Values, move: int) -> None:
    play.define(replace(play.now.state.units[id], values=f"?-?-{move}", back="", pictures=_shown(play, id)))
    play.hide(_TRIED + id, str(tried))
    play.mark([id], UNTRIED, _DRAWN)


class Cups(Special):
    rulebook = _RULEBOOK

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        for n, unit in enumerate(units):
            tried = _sides(unit)[1] if UNTRIED in now.pieces[unit.id].marks else None
            if tried and tried not in mix_of(now, cup_of(unit)):
                message = f"{tried} is not in the {cup_of(unit)} cup, so its range will mislead; add it to [cups]"
                yield Problem("warning", message, ("units", n, "back" if unit.back else "values"), unit.hex, unit.id)

    def amend(self, now: Situation, assault: Assault) -> None:
        if untried := [piece for piece in assault.combat.defenders(now) if UNTRIED in piece.marks]:
            assault.notes.append(Item(f"{now.does(untried, 'is', 'are')} face down until the roll", None, ("URM-1",)))

    def on(self, play: Play, event: Announcement) -> None:
        match event:
            case Added(units):
                untried = {unit.id: unit for unit in units if _starts_untried(unit, play.piece(unit.id))}
                tried = [unit for unit in units if unit.id not in untried]
                play.define(*(_without_back(unit) for unit in tried if "?" in unit.back))
                play.unmark((unit.id for unit in tried), UNTRIED)
                self._hide(play, list(untried.values()))
            case Engaged(ids):
                for id in ids:
                    reveal(play, id, "URM-5" if cup_of(play.now.state.units[id]) == "ur-mg" else "MIL-3")

    def has_a_part(self, now: Situation) -> bool:
        return any(UNTRIED in piece.marks or now.unit(piece).type == "ur-mg" for piece in now.pieces.values())

    def provisions(self, now: Situation) -> Iterable[tuple[str, str]]:
        for cup in sorted({cup_of(now.unit(piece)) for piece in now.pieces.values() if UNTRIED in piece.marks}):
            yield "UR/MG cup" if cup == "ur-mg" else "Militia cup", told(now, cup)

    def _hide(self, play: Play, units: Sequence[EfsUnit]) -> None:
        for unit in units:
            if unit.pictures and _PICTURES + unit.id not in play.state.secrets:
                _hide_pictures(play, unit)
            face, tried = _sides(unit)
            traits = tuple(trait for trait in unit.traits if trait != UNTRIED)
            shown = replace(unit, values=face, back="", traits=traits)
            play.define(replace(shown, pictures=_shown(play, unit.id)))
            play.mark([unit.id], UNTRIED)
            if tried:
                move = shown_ma(shown)
                _turn_down(play, unit.id, tried, tried.move if move is None else move)
        for unit in units:
            if not is_dealt(play, unit.id) and not waits_in_cup(unit, play.piece(unit.id)):
                deal(play, unit.id)
