"""Plans as data: delegated tasks, and jobs that can be done anywhere."""

import pickle

import pytest

from efsdesk.formats import open_file
from efsdesk.opponent.games import commander_for
from efsdesk.opponent.hex.plan import Effort, Posture, Task
from efsdesk.opponent.hex.search import make_plan
from tests.opponent.thinking import think
from tests.rules.efs.table import Table, german, goal, soviet


def field(*more):
    return Table(
        german("mine", "0503"),
        german("given", "0502"),
        soviet("foe", "0903", "9-20-4"),
        *more,
        size=(12, 5),
        supply={"axis": ["0103"], "soviet": ["1203"]},
        victory=goal("0903"),
        turns=4,
    )


@pytest.mark.parametrize(
    ("order", "labels", "ends"),
    [
        (Posture.TAKE, ["0805"], ["0805"]),
        (Posture.HOLD, ["0304"], ["0304"]),
        (Posture.WITHDRAW, ["0103"], ["0103"]),
        (Posture.REST, [], ["0502"]),
    ],
)
def test_a_delegated_unit_obeys_and_no_other_moves(order, labels, ends):
    table = field()
    task = Task("Corps", ("given",), order, tuple(map(table.hex, labels)))
    commander = commander_for(table.rules, "normal", [task])
    while advice := commander.advise(table.now, table.prompt):
        table.game.act(advice.action)
    assert table.where("given") in ends
    assert (table.where("mine"), table.phase) == ("0503", "axis-movement")


def test_a_screen_stays_out_of_contact():
    table = field()
    task = Task("Corps", ("given",), Posture.SCREEN, (table.hex("0903"),))
    plan = commander_for(table.rules, "normal", [task]).think(table.now, "axis")
    (move,) = plan.moves
    assert table.now.grid.distance(move.end, table.hex("0903")) == 2


def test_a_division_marches_together():
    parts = [
        ("9-7-7", "armor", "regiment"),
        ("3-3-7", "motorized-infantry", "regiment"),
        ("3-2-9", "recon", "battalion"),
    ]
    table = Table(
        *(german(kind, "0103", values, kind, size, formation="7 Pz") for values, kind, size in parts),
        soviet("foe", "2003"),
        size=(20, 5),
        supply={"axis": ["0103", "0701", "1301"], "soviet": ["2003"]},
        victory=goal("2003"),
        turns=4,
    )
    think(table.game, level="normal")
    assert len({table.where(kind) for _, kind, _ in parts}) == 1
    assert table.where("armor") >= "0701"


def test_jobs_give_the_same_plan_when_each_is_done_on_its_own_copy():
    def apart(view, jobs):
        copies = [open_file("dnieper-crossing").game(1).seen for _ in jobs]
        return [
            pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))(copy)))
            for copy, job in zip(copies, jobs, strict=True)
        ]

    game, effort = open_file("dnieper-crossing").game(1), Effort(drafts=2, finalists=1, trials=30)
    facts = commander_for(game.rules, "normal").facts
    plan = make_plan(game.seen, "axis", facts, effort)
    assert plan.attacks and all(attack.supply for attack in plan.attacks)
    assert all(task.reason for task in plan.tasks)
    assert make_plan(game.seen, "axis", facts, effort, workforce=apart) == plan


def test_spare_troops_next_to_a_target_do_not_keep_it_from_being_attacked():
    table = Table(
        *(german(f"foot{n}", label, "4-9-5") for n, label in enumerate(("0402", "0403", "0502"))),
        *(german(f"strong{n}", label, "20-9-5") for n, label in enumerate(("0202", "0203", "0204"))),
        soviet("garrison", "0503", "3-8-0"),
        size=(5, 4),
        terrain={"sea": ["0504"]},
        supply={"axis": ["0103"], "soviet": ["0503"]},
        victory=goal("0503"),
        turns=2,
    )
    think(table.game, "axis-combat", level="normal")
    assert table.where("garrison") != "0503"


@pytest.mark.parametrize(("limits", "sent"), [([], True), ([{"units": ["given"], "keep-out": ["0903"]}], False)])
def test_a_unit_is_given_no_objective_that_a_limit_bars(limits, sent):
    table = Table(
        german("given", "0502"), size=(12, 5), supply={"axis": ["0103"]}, victory=goal("0903"), turns=4, limits=limits
    )
    plan = commander_for(table.rules, "normal").think(table.now, "axis")
    assert any(task.hexes == (table.hex("0903"),) and "given" in task.units for task in plan.tasks) == sent
