"""The position as tokens, minefields, trays and tooltips."""

from collections import Counter as Tally
from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.display import Badge, Counter, Details, Line, Minefield, Overlay, Picture, Status, Tray
from efsdesk.engine.events import held
from efsdesk.engine.position import grouped, ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import percent
from efsdesk.rules.area import economy, landing_craft, mines, terms
from efsdesk.rules.area.battle import preview, rounds
from efsdesk.rules.area.forces import ashore
from efsdesk.rules.area.movement import legality, transports
from efsdesk.rules.area.show import faces
from efsdesk.rules.area.situation import Situation

_ABILITIES = {
    "blitz": "Passes through an undefended enemy territory, and takes it (AA-MOV-4)",
    "bombard": "Bombards for a landing from its sea zone (AA-AMP-2)",
    "raid": "May raid a factory instead of fighting (AA-SBR-1)",
    "submarine": "Fires first when attacking, and never hits aircraft (AA-SUB-1, AA-SUB-2)",
    "craft": landing_craft.ABILITY,
    "mine": mines.ABILITY,
    "gun": "Rolls at each aircraft that attacks or passes, and hits on a 1 (AA-AAG-1)",
}


def counter(now: Situation, piece: Piece) -> Counter:
    row, nation = now.type(piece), now.nation(piece)
    face = replace(faces.face(now.facts, nation, row), badges=tuple(_badges(now, piece)))
    moving = now.stage in (terms.COMBAT_MOVEMENT, terms.NON_COMBAT) and now.is_own(piece)
    acted = moving and bool(piece.trail or terms.ENGAGED in piece.marks)
    spent = acted and bool(legality.held_back(now, piece) and mines.cannot_lay(now, [piece]))
    return held.badged(Counter(piece.id, piece.side, faces.title(nation, row), face, piece.space, moved=spent), piece)


def _badges(now: Situation, piece: Piece) -> Iterable[Badge]:
    if terms.HIT in piece.marks:
        yield Badge("X", "Hit: it fires this round, and is then lost (AA-CBT-2)", "bad")
    if terms.RAIDING in piece.marks and now.stage != terms.NON_COMBAT:
        yield Badge("R", "On a raid (AA-SBR-1)", "warning")
    if terms.NEW in piece.marks:
        yield Badge("N", "New this turn", "good")
    if now.kind(piece) in transports.CARGO and now.vessel(piece):
        yield Badge("T", "Aboard a transport")
    if now.type(piece).capacity and (load := now.cargo(piece)):
        yield Badge(f"+{len(load)}", f"Carries {now.listed(load)}", "good")


def in_order(now: Situation, pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: (faces.rank(now.facts, now.nation(piece), now.type(piece)), piece.marks))


def tokens(now: Situation, pieces: Iterable[Piece]) -> tuple[Counter, ...]:
    """Pieces that look alike and can do the same share a token."""

    def likeness(piece: Piece) -> tuple[object, ...]:
        shown = counter(now, piece)
        looks = shown.name, shown.face, shown.moved, piece.notes.get(terms.BEACH)
        if shown.moved or now.stage == terms.COMBAT:
            return looks
        return *looks, now.moves_left(piece), ashore(piece).marks

    groups = grouped(in_order(now, pieces), likeness)
    return tuple(_token(counter(now, alike[0]), ids_of(alike)) for alike in groups.values())


def _token(first: Counter, members: tuple[str, ...]) -> Counter:
    return replace(first, face=replace(first.face, count=len(members)), members=members)


def picture(now: Situation) -> Picture:
    facts, owners = now.facts, {space: now.owner(space) for space in sorted(now.layer(terms.OWNER))}
    laid = Tally((where(m), m.facing or 0, now.nation(m).id) for field in mines.fields(now).values() for m in field)
    attacks, trails = set[tuple[Space, ...]](), set[tuple[Space, ...]]()
    for piece in now.forces:
        space = where(piece)
        if now.kind(piece) == "land" and terms.BEACH in piece.notes:
            attacks.add((space, piece.notes[terms.BEACH]))
        elif len(piece.trail) > 1 and piece.trail[-1] == space:
            fighting = now.stage in (terms.COMBAT_MOVEMENT, terms.COMBAT) and now.is_hostile(space)
            trails.update(pairwise(piece.trail[:-1] if fighting else piece.trail))
            if fighting:
                attacks.add(piece.trail[-2:])
    return Picture(
        {space: tokens(now, stack) for space, stack in now.stacks.items()},
        trails=tuple(Line(trail, "trail") for trail in sorted(trails - attacks)),
        overlay=Overlay(lines=tuple(Line(trail, "attack") for trail in sorted(attacks))),
        holdings=faces.holdings(facts, owners),
        minefields=tuple(
            Minefield(space, across, count, faces.holding(facts, facts.powers[power]))
            for (space, across, power), count in sorted(laid.items())
        ),
    )


def status(now: Situation) -> Status:
    power = now.power
    scores = (f"{now.cash(power)} IPC", f"Income {now.income(power)}")
    turn = f"Round {now.state.turn} of {now.setup.victory.last_round}"
    return Status(turn, power.title, "", tuple(terms.STAGES.values()), terms.STAGES[now.stage], scores)


def trays(now: Situation) -> list[Tray]:
    found = []
    for box, title in ((terms.BOUGHT, "new units"), (terms.LOST, "lost or spent"), *held.BOXES.items()):
        for power in now.setup.powers:
            if pieces := [piece for piece in now.boxed(box) if now.nation(piece) is power]:
                found.append(Tray(f"{power.title}: {title.lower()}", power.side, tokens(now, pieces)))
    return found


def about_piece(now: Situation, id: str) -> Details:
    piece = now.pieces[id]
    row, left = now.type(piece), now.moves_left(piece)
    subtitle = "" if left == row.move else f"Moves left: {left} of {row.move}"
    lines = []
    if row.kind in ("land", "air", "sea"):
        lines.append(f"Attack {row.attack}, defense {row.defense}, move {row.move}")
    lines += [_ABILITIES[name] for name in (*row.traits, row.kind) if name in _ABILITIES]
    if row.kind == "factory" and piece.space is not None:
        output = "any number" if economy.is_unlimited(now, piece) else now.map.areas[piece.space].value
        lines.append(f"Places {output} a turn (AA-ECO-2)")
    if row.kind == "land" and terms.BEACH in piece.notes:
        lines.append(f"Lands in {now.name(piece.notes[terms.BEACH])} after the sea battle (AA-AMP-1)")
    return Details(counter(now, piece).name, subtitle, tuple(lines))


def about_space(now: Situation, space: Space) -> Details:
    owner, value, lines = now.owner(space), now.map.areas[space].value, []
    holder = owner.title if owner else "Neutral"
    subtitle = "Sea zone" if now.is_sea(space) else f"{holder}, worth {value} IPC"
    lines += [f"Capital of {power.title} (AA-CAP-1)" for power in now.setup.powers if power.capital == space]
    lines += landing_craft.about_space(now, space)
    if now.stage == terms.PLACEMENT and 0 < (room := economy.output(now, space)) <= value:
        lines.append(f"Its factory can place {room} more")
    lines += mines.about_space(now, space)
    if now.stage in (terms.COMBAT_MOVEMENT, terms.COMBAT) and now.is_defended(space) and space in rounds.pending(now):
        lines += [f"{result}: {percent(chance)}" for result, chance in preview.worksheet(now, space).chances.items()]
    return Details(now.name(space), subtitle, tuple(lines))
