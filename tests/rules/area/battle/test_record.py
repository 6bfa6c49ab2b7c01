"""What the battle board is told."""

from msgspec.structs import replace

from efsdesk.formats import open_file, write_save
from tests.rules.area.helpers import Board


def battles(game):
    return game.rules.battles(game.view(None))


def dice(battle):
    return [[(v.attacking, v.need, v.rolls) for v in exchange.volleys] for exchange in battle.exchanges]


def losses(army):
    return [(troops.count, troops.lost) for troops in army.troops]


def test_every_die_and_loss_is_kept_through_a_save_and_an_undo(tmp_path):
    t = Board("su 3 infantry March, ger 2 infantry East, ger mine East>March", "su")
    t.move("3 infantry", "March", "East").fight("East", "6 1 4 5 2 6")
    (under_way,) = battles(t.game)
    assert (under_way.result, losses(under_way.attacker), losses(under_way.defender)) == ("", [(3, 1)], [(2, 1)])
    t.take("Fight another round", "1 3 5")
    (battle,) = battles(t.game)
    assert dice(battle) == [
        [(False, 2, (6,))],
        [(True, 1, (1, 4, 5)), (False, 2, (2, 6))],
        [(True, 1, (1, 3)), (False, 2, (5,))],
    ]
    assert ("takes East" in battle.result, losses(battle.defender)) == (True, [(2, 2)])
    write_save(t.game, tmp_path / "game.efsgame")
    assert battles(open_file(tmp_path / "game.efsgame").game(0)) == [battle]
    t.game.undo()
    assert battles(t.game) == [under_way]


def test_a_retreat_is_told_and_the_record_lasts_until_the_powers_next_turn():
    t = Board("su infantry March, ger infantry East", "su").move("infantry", "March", "East").fight("East", "6 6")
    t.take("Retreat").until("us-purchase")
    assert "retreats" in battles(t.game)[0].result
    assert battles(t.until("su-purchase").game) == []


def test_a_raid_has_its_own_record():
    t = Board("uk bomber Home, ger factory Coast, ger aa-gun Coast", powers={"ger": {"cash": 20}})
    (raid,) = battles(t.move("bomber", "Home", "Strait", "Coast", choice="raid").end("3 5").game)
    assert dice(raid) == [[(False, 1, (3,)), (True, 0, (5,))]]
    assert "5 IPC" in raid.result


def test_a_spoiled_record_is_passed_over():
    game = Board().game
    game.state = replace(game.state, tracks={**game.state.tracks, "record:uk:battle:1": "{", "record:x": 3})
    assert battles(game.branch(0)) == []
