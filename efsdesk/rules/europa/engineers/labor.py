"""Work that is paid for in MPs: regauging a hex, temporary airfields, repair and damage.

EUR-2, EU-CON-3, EU-CON-6, EU-CON-7, EU-DMG-1 to EU-DMG-3. Progress is the ticks paid so far.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.engineers import construction, crews, ports, regauging
from efsdesk.rules.europa.engineers.crews import PROGRESS
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import TICKS, foe, mp
from efsdesk.rules.europa.turn.calendar import turn_name

RAILWAY_WORK, REPAIR, DAMAGE = "Regauging", "Repair", "Damage"
_PAID = terms.PHASE + "paid"
_NO_BRIDGE_OPTION = refuse("Bridges are demolished only under the option", "EU-DMG-1")


class Chore(NamedTuple):
    """One thing that could be done in a hex. `closed` is why nobody can do it now, and `cost` is in ticks."""

    task: str
    verb: str
    group: str
    cost: int
    rules: tuple[str, ...]
    unfit: Callable[[Situation, Piece], Refusal | None]
    closed: Refusal | None
    complete: Callable[[Play], None]


class _Structure(NamedTuple):
    """Something that can take hits. `key` tells one bridge from another."""

    kind: str
    key: str
    title: str
    hits: int
    most: int
    set_hits: Callable[[Play, int], None]
    beyond_harm: Refusal | None = None
    beyond_repair: Refusal | None = None


def _structures(now: Situation, side: str, space: Space) -> Iterator[_Structure]:
    def counting(layer: str, play: Play, hits: int) -> None:
        play.paint(layer, {space: hits or None})

    def set_break(play: Play, hits: int) -> None:
        play.paint(terms.BREAK, {space: terms.YES if hits else None})
        play.paint(terms.NEW_TRACK, {} if hits else {space: 1})

    if railways.has_track(now, space):
        yield _Structure("railway", "railway", "the railway", now.count(terms.BREAK, space), 1, set_break)
    if now.airbase(space):
        most = now.charts.labor.capacity["airbase"]
        hits = min(most, now.count(terms.AIRBASE_HITS, space))
        yield _Structure("airbase", "airbase", "the airbase", hits, most, partial(counting, terms.AIRBASE_HITS))
    if now.port(space):
        ruin = refuse("A destroyed port must be rebuilt first", "EUP-2") if ports.destroyed(now, space) else None
        hits, most = ports.hits(now, space), ports.full_capacity(now, space)
        yield _Structure("port", "port", "the port", hits, most, partial(counting, terms.PORT_HITS), None, ruin)
    for way, far in enumerate(now.grid.around(space)):
        if far is not None and now.river(space, far) and now.board.routes_at(space, far):
            safe = None
            if not now.option("bridge-demolition"):
                safe = _NO_BRIDGE_OPTION
            elif now.owner(far) == now.first_owner(space) == foe(side):
                safe = refuse("The bridge is the enemy's", "EU-DMG-1")
            title, down = f"the bridge to {now.board.title(far)}", int(now.demolished(space, far))
            yield _Structure("bridge", f"bridge-{way}", title, down, 1, partial(set_bridge, space, far), safe)


def set_bridge(a: Space, b: Space, play: Play, hits: int) -> None:
    low, bit = play.now.bridge_bit(a, b)
    others = play.now.count(terms.BRIDGES, low) & ~bit
    play.paint(terms.BRIDGES, {low: (others | bit if hits else others) or None})


def _anyone(now: Situation, piece: Piece) -> Refusal | None:
    return None


def _not_a_track_layer(now: Situation, piece: Piece) -> Refusal | None:
    return None if crews.is_railroad_engineer(now, piece) else crews.not_a_builder(now, piece)


def _not_a_supplied_builder(now: Situation, piece: Piece) -> Refusal | None:
    unsupplied = refuse("The builder is out of supply", "EU-CON-3") if now.unsupplied(piece) else None
    return crews.not_a_builder(now, piece) or unsupplied


def chores(now: Situation, side: str, space: Space) -> list[Chore]:
    return now.remember(("chores", side, space), lambda: list(_chores(now, side, space)))


def _chores(now: Situation, side: str, space: Space) -> Iterator[Chore]:
    chart, poor = now.charts.labor, now.poor_weather(space)
    scale, weather = TICKS * (2 if poor else 1), ("EU-CON-4",) * poor

    def unowned(rule: str) -> Refusal | None:
        return None if now.owner(space) == side else refuse("The hex is not friendly-owned", rule)

    yield Chore(
        "temporary-airfield",
        "Build a temporary airfield",
        construction.GROUP,
        chart.temporary_airfield[0 if construction.easy_ground(now, space) else 1] * scale,
        ("EU-CON-3", *weather),
        _not_a_supplied_builder,
        construction.airfield_site(now, space, replacing=False) or unowned("EU-CON-3"),
        lambda play: play.paint(terms.AIRFIELD, {space: terms.TEMPORARY}),
    )
    yield Chore(
        "regauge",
        "Regauge this hex",
        RAILWAY_WORK,
        regauging.cost(now, space),
        ("EUR-2",),
        regauging.unfit,
        regauging.unfit_site(now, side, space),
        lambda play: regauging.convert(play, space),
    )
    structures = list(_structures(now, side, space))
    for thing in (thing for thing in structures if thing.hits):
        yield Chore(
            f"repair.{thing.key}",
            f"Repair {'a hit on ' * (thing.most > 1)}{thing.title}",
            REPAIR,
            chart.repair[thing.kind] * scale,
            ("EU-DMG-2" if thing.kind == "bridge" else "EU-DMG-1", *weather),
            _not_a_track_layer if thing.kind == "railway" else crews.not_a_builder,
            thing.beyond_repair or unowned("EU-DMG-2"),
            partial(_set_hits, thing, thing.hits - 1),
        )
    for thing in structures:
        wrecked = refuse("It can take no more hits", "EU-DMG-3" if thing.most > 1 else "EU-DMG-2")
        yield Chore(
            f"damage.{thing.key}",
            f"{ {'railway': 'Break', 'bridge': 'Demolish'}.get(thing.kind, 'Damage') } {thing.title}",
            DAMAGE,
            chart.damage[thing.kind] * TICKS,
            ("EU-DMG-1",),
            crews.not_a_builder if thing.kind == "port" else _anyone,
            thing.beyond_harm or (wrecked if thing.hits >= thing.most else None),
            partial(_set_hits, thing, thing.hits + 1),
        )


def _set_hits(thing: _Structure, hits: int, play: Play) -> None:
    thing.set_hits(play, hits)


def out_of_hours(now: Situation, piece: Piece, destructive: bool = False) -> Refusal | None:
    """Why a unit can pay no MPs toward work now."""
    exploiting = now.acting(piece.side, terms.EXPLOITATION)
    if exploiting and not (destructive and now.profile(piece).motorized):
        return refuse("That cannot be done in the exploitation phase", "EU-SEQ-4")
    if not exploiting and not now.acting(piece.side, terms.MOVEMENT):
        return refuse("It is paid for in MPs, in the side's own movement phase", "EU-SEQ-2")
    if terms.ADMINISTRATIVE in piece.marks:
        return refuse("It has moved administratively", "EU-MOV-5")
    if crews.task_of(piece) in construction.PROJECTS:
        return crews.busy(piece)
    return None if now.left(piece) else refuse("It has no MPs left", "EU-MOV-1")


def _obstacle(now: Situation, chore: Chore, piece: Piece) -> Refusal | None:
    return chore.unfit(now, piece) or chore.closed or out_of_hours(now, piece, chore.group == DAMAGE)


class _Bill(NamedTuple):
    """`owed` by each of the crew to finish, of which each `pays` this much now. `progress` is the total after."""

    owed: int
    pays: int
    progress: int
    quick: bool


def _bill(now: Situation, chore: Chore, crew: Sequence[Piece]) -> _Bill:
    paid = max(piece.notes.get(PROGRESS, 0) if crews.task_of(piece) == chore.task else 0 for piece in crew)
    quick = chore.group != DAMAGE and crews.is_quick(now, crew)
    rate = 2 if quick else 1
    owed = -(-max(0, chore.cost - paid) // rate)
    pays = min(owed, *map(now.left, crew))
    return _Bill(owed, pays, paid + pays * rate, quick)


def _offer(now: Situation, chore: Chore, crew: Sequence[Piece]) -> Offer:
    action = Action("labor", tuple(piece.id for piece in crew), choice=chore.task)
    if refusal := _obstacle(now, chore, crew[0]):
        return Offer(chore.verb, action, refusal=refusal, group=chore.group)
    bill, each = _bill(now, chore, crew), " each" * (len(crew) > 1)
    verb = f"{chore.verb} quickly, with {now.name(crew[1])}" if each else chore.verb
    label, detail = f"{verb}: {mp(bill.owed)} MP{each}", ""
    if bill.pays < bill.owed:
        turns = -(-(bill.owed - bill.pays) // min(map(now.allowance, crew)))
        label += f", ready {turn_name(now, now.state.turn + turns)}"
        detail = f"{mp(bill.pays)} MP now, and the rest in the next movement phases if it stays (EU-CON-7)"
    other_work = [piece for piece in crew if crews.task_of(piece) != chore.task]
    warning = crews.would_lose_work(now, other_work, "turns to this")
    return Offer(label, action, warning=warning, detail=detail, group=chore.group)


def offers(now: Situation, pieces: Sequence[Piece]) -> Iterator[Offer]:
    """For each chore, the offers of the best placed of these pieces."""
    space, side = where(pieces[0]), pieces[0].side
    engineers = any(crews.is_engineer(now, piece) for piece in pieces)
    found = chores(now, side, space)
    for chore in found:
        piece = min(pieces, key=lambda p: (bool(chore.unfit(now, p)), bool(_obstacle(now, chore, p))))
        hopeless = chore.unfit(now, piece) and (chore.closed or not engineers)
        if hopeless or chore.closed == _NO_BRIDGE_OPTION:
            continue
        offer = _offer(now, chore, [piece])
        yield replace(offer, detail=f"By {now.name(piece)}. {offer.detail}".strip()) if pieces[1:] else offer
        if chore.group != DAMAGE and not _obstacle(now, chore, piece) and not crews.is_quick(now, [piece]):
            for other in now.troops(space, side):
                if other.id != piece.id and not _obstacle(now, chore, other):
                    yield _offer(now, chore, [piece, other])
    if engineers and not any(chore.group == REPAIR for chore in found):
        yield Offer("Repair", refusal=refuse("Nothing here is damaged", "EU-DMG-1"), group=construction.GROUP)


def refusal(now: Situation, action: Action) -> Refusal | None:
    """Why a crew that is not on offer is not."""
    crew = now.on_map(action.pieces)
    for chore in chores(now, crew[0].side, where(crew[0])) if crew else ():
        if chore.task == action.choice:
            found = next(filter(None, (_obstacle(now, chore, piece) for piece in crew)), None)
            return found or (refuse("A third builder adds nothing", "EU-CON-6") if crew[2:] else None)
    return None


def unpaid(now: Situation, side: str) -> list[Piece]:
    """Units whose part-paid work is lost unless they go on with it in this movement phase."""
    working = (piece for piece in now.placed(side) if crews.task_of(piece) not in ("", *construction.PROJECTS))
    return [piece for piece in working if _PAID not in piece.marks]


def _work(play: Play, action: Action) -> None:
    now, crew = play.now, play.now.on_map(action.pieces)
    space, side = where(crew[0]), crew[0].side
    chore = next(chore for chore in chores(now, side, space) if chore.task == action.choice)
    bill = _bill(now, chore, crew)
    for piece in crew:
        if crews.task_of(piece) != chore.task:
            crews.down_tools(play, piece.id)
        spent: dict[str, int | None] = {terms.SPENT: piece.notes.get(terms.SPENT, 0) + bill.pays}
        play.put(play.piece(piece.id).marked(terms.WORKED, _PAID).noted(spent))
    rules = (*chore.rules, *(crews.crew_rules(now, crew, bill.quick) if chore.group != DAMAGE else ()))
    verb = chore.verb.removesuffix(" this hex")
    text = f"{verb} in {now.board.title(space)}: {now.names(crew)}, {mp(bill.pays)} MP{' each' * (len(crew) > 1)}"
    if bill.pays < bill.owed:
        crews.take_up(play, crew, chore.task, bill.progress)
        play.log(f"{text}, with {mp(bill.owed - bill.pays)} still to pay", *rules, "EU-CON-7", space=space)
    else:
        play.put(*(crews.released(play.piece(piece.id)) for piece in crew))
        chore.complete(play)
        play.log(text, *rules, space=space)


ACTIONS = {"labor": _work}
