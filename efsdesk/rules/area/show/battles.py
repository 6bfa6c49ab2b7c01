"""The records of battles, as the battle board shows them."""

from collections.abc import Collection, Sequence

from efsdesk.engine.position import grouped
from efsdesk.engine.show.battles import Army, Battle, Exchange, Troops
from efsdesk.engine.wording import in_a_row
from efsdesk.rules.area.battle.record import Record, casualties, records
from efsdesk.rules.area.show import faces
from efsdesk.rules.area.show.picture import in_order
from efsdesk.rules.area.situation import Situation


def battles(now: Situation) -> list[Battle]:
    return [_battle(now, record) for record in records(now)]


def _battle(now: Situation, record: Record) -> Battle:
    lost = set(casualties(now, record))
    opening = "The raid" if record.raid else "On the way in"
    exchanges = tuple(
        Exchange(f"Round {number}" if number else opening, volleys)
        for number, volleys in enumerate(record.rounds)
        if volleys
    )
    title = f"{'Raid on' if record.raid else 'Battle for'} {now.name(record.space)}"
    attacker, defender = _army(now, record.attackers, lost), _army(now, record.defenders, lost)
    return Battle(title, record.space, attacker, defender, exchanges, record.result)


def _army(now: Situation, members: Sequence[str], lost: Collection[str]) -> Army:
    pieces, troops = in_order(now, (now.pieces[id] for id in members if id in now.pieces)), []
    for alike in grouped(pieces, lambda piece: (now.nation(piece).id, now.type(piece).id)).values():
        nation, row = now.nation(alike[0]), now.type(alike[0])
        gone = sum(piece.id in lost for piece in alike)
        troops.append(Troops(faces.title(nation, row), faces.face(now.facts, nation, row), len(alike), gone))
    fallen = [piece for piece in pieces if piece.id in lost]
    cost = sum(now.type(piece).cost for piece in fallen)
    losses = f"Lost {now.listed(fallen)} ({cost} IPC)" if fallen else "No losses"
    return Army(in_a_row(dict.fromkeys(now.nation(piece).title for piece in pieces)), tuple(troops), losses)
