"""Air readiness, missions, air combat and AA fire."""

import pytest

from efsdesk.rules.efs.air.missions import Send
from tests.rules.efs.fights import always, choices, duel, main, non_op, plane, said, to_the_roll
from tests.rules.efs.table import Table, german, soviet, unit

STUKA, ESCORT, MIG = plane("stuka", "Ju 87"), plane("escort", "Bf 109"), plane("mig", "MiG-3", "soviet")


def readied(aircraft, *rolls, **keys):
    """The aircraft's box after an Air Readiness phase with these rolls."""
    table = Table(aircraft, german("inf", "0101"), phase="reinforcement-and-withdrawal", **keys)
    table.end_phase(*rolls)
    return table.where(aircraft["id"])


@pytest.mark.parametrize(
    ("side", "keys", "highest"),
    [
        ("axis", {}, 7),
        ("soviet", {}, 5),
        ("axis", {"weather": "mud"}, 6),
        ("axis", {"weather": "frost"}, 6),
        ("soviet", {"weather": "snow", "start": {"storms": True}}, 2),
        ("axis", {"start": {"storms": True}}, 5),
    ],
)
def test_readiness(side, keys, highest):
    flown = plane("a", "He 111", side, box="flown")
    assert [readied(flown, roll, **keys) for roll in (highest, highest + 1)] == ["ready", "flown"], "AIR-3, AIR-4"


def test_a_repaired_unit_waits_a_turn_in_flown():
    damaged = plane("a", "He 111", box="damaged")
    assert [readied(damaged, roll, 1, weather="mud") for roll in (4, 5)] == ["flown", "damaged"], "AIR-3"


def test_storms_ground_ready_units():
    assert (readied(STUKA, 10), readied(STUKA, 6, start={"storms": True})) == ("ready", "flown"), "AIR-4"


def send(table, label, *ids):
    for id in ids:
        table.move(id, label)
    return table


def sortie(*units, **keys):
    """The Axis is about to send close air support to 0501."""
    table = duel(8, 4, *units, **keys)
    for side in ("axis", "soviet"):
        always(table, side, "air")
    table.click("0501")
    main(table)
    return table


def dogfight(axis, soviets, *rolls):
    """Everyone flies to 0501, and the roles stand as proposed. The rolls start with the initiative."""
    table = send(sortie(*axis, *soviets), "0501", *(piece["id"] for piece in axis))
    main(table)
    main(send(table, "0501", *(piece["id"] for piece in soviets)), *rolls)
    return table


def test_a_unit_flies_once_at_any_range_and_goes_to_flown():
    """AIR-1, AIR-17."""
    table = send(sortie(STUKA, plane("tired", "Ju 88", box="flown"), weather="mud"), "0501", "stuka")
    assert table.reach("stuka").rules == table.reach("tired").rules == ("AIR-1",)
    main(table, 1)
    assert (table.where("stuka"), table.prompt.worksheet.drm) == ("flown", -2)


def test_three_to_a_defender_hex():
    table = send(sortie(*(plane(id, "He 111") for id in "abcd")), "0501", *"abc")
    assert table.why_not("d", "0501") == table.refused(Send("d", table.hex("0501"))) == ("AIR-5",)
    assert table.why_not("d", "0401") == ("AIR-6",)
    table.take("Recall")
    assert table.cost("d", "0501") == 0


def test_missions_are_face_down():
    """AIR-5: the phasing player commits first, and the other sees only how many."""
    one, other = (send(sortie(STUKA, ESCORT, MIG), "0501", id) for id in ("stuka", "escort"))
    for table in (one, other):
        assert table.prompt.side == "axis"
        main(table)
    assert one.game.view("axis").state != other.game.view("axis").state
    for viewer in ("soviet", None):
        assert one.game.view(viewer).state == other.game.view(viewer).state
    assert (one.prompt.side, said(one)) == ("soviet", said(other))
    assert [(o.label, o.detail) for o in one.prompt.offers] == [(o.label, o.detail) for o in other.prompt.offers]
    assert "1 enemy air unit" in one.reach("mig").tip(one.hex("0501")).lines[0]


def test_the_soviets_commit_and_name_roles_first_in_their_own_attack():
    """AIR-5, AIR-7."""
    table = duel(8, 4, plane("heavy", "Bf 110"), unit("mig", "soviet", "fighter", "2-1"), attacker="soviet")
    for side in ("axis", "soviet"):
        always(table, side, "air")
    table.click("0401")
    main(table)
    for side, id in (("soviet", "mig"), ("axis", "heavy")):
        assert table.prompt.side == side
        main(send(table, "0401", id))
    assert (table.prompt.title, table.prompt.side) == ("Air combat", "soviet")


def test_close_air_support_is_netted():
    table = dogfight([plane("a", "Ju 88")], [plane("b", "Il-2", "soviet")], 1, 1)
    assert (table.prompt.worksheet.drm, "AIR-17" in table.prompt.worksheet.rules) == (1, True)
    assert "AIR-8" not in table.cited()


def test_no_soviet_support_near_a_non_op_hq():
    table = sortie(plane("b", "Il-2", "soviet"), non_op("0901"))
    assert table.prompt.title.startswith("Combat at"), "HQ-5"


@pytest.mark.parametrize(("fires", "drm"), [(True, -1), (False, -2)])
def test_a_fighter_fires_or_flies_the_mission(fires, drm):
    """AIR-7. AIR-17: the ratings that get through add up."""
    table = dogfight([plane("heavy", "Bf 110"), plane("bomber", "He 111")], [MIG])
    assert (table.prompt.side, choices(table), table.offer("bomber").refusal.rules) == ("axis", {"heavy"}, ("AIR-7",))
    if not fires:
        table.take("heavy")
    main(table, 7, 1, 1)
    assert (table.prompt.worksheet.drm, table.where("heavy"), table.where("mig")) == (drm, "flown", "flown")


@pytest.mark.parametrize(
    ("roll", "pairs", "shots"), [(2, "axis", 3), (3, "axis", 2), (6, "axis", 2), (9, "soviet", 2), (10, "soviet", 3)]
)
def test_initiative(roll, pairs, shots):
    """AIR-8. With local advantage (AIR-11) there is one more shot, unanswered."""
    log = said(dogfight([ESCORT], [MIG], roll, 10, 10, 10)).splitlines()
    fired = [line for line in log if " fires at " in line]
    assert (len(fired), fired[0].startswith("Fighter escort")) == (shots, pairs == "axis")
    assert fired[2:] in ([], fired[:1])


def test_no_air_combat():
    assert ["fires at" in said(dogfight([ESCORT], [MIG], roll)) for roll in (7, 8)] == [False, False], "AIR-8"


def test_an_unarmed_winner_yields_the_pairing_without_advantage():
    assert said(dogfight([STUKA], [MIG], 1, 10, 1)).count("fires at") == 1, "AIR-8, AIR-7"


@pytest.mark.parametrize(("roll", "box"), [(2, "destroyed"), (3, "damaged"), (5, "flown"), (6, "flown")])
def test_the_air_combat_table(roll, box):
    """AIR-10 at +1. Only a miss lets the mission go on."""
    table = dogfight([STUKA], [MIG], 9, roll, 1)
    assert (table.where("stuka"), table.prompt.worksheet.drm) == (box, -2 * (roll == 6))


def test_the_table_runs_from_plus_three_to_minus_three():
    """AIR-10: a 4 destroys at +3, and a 1 only aborts at -3."""
    table = dogfight([ESCORT], [plane("rata", "I-16", "soviet")], 3, 4, 1)
    assert (table.where("rata"), table.where("escort")) == ("destroyed", "flown")


def test_a_firing_unit_draws_no_aa_fire():
    log = said(dogfight([ESCORT, STUKA], [MIG], 7, 1))
    assert (log.count("AA fire"), "AA fire at Bomber stuka" in log) == (1, True), "AIR-12"


def test_an_il_2_is_hard_to_hit():
    assert dogfight([plane("a", "Ju 88")], [plane("b", "il2", "soviet")], 8, 8).prompt.worksheet.drm == 2, "AIR-14"


def test_fire_is_simultaneous_and_only_the_first_attacker_is_answered():
    """AIR-9. A unit that was hit has no second shot (AIR-11)."""
    table = dogfight([ESCORT, plane("wing", "Bf 109")], [MIG, plane("sb", "SB-2", "soviet")], 1)
    assert (table.where("escort"), choices(table)) == ("mission", {"mig", "sb"})
    table.take("mig", rolls=[1, 10, 1, 10, 1])
    assert [table.where(id) for id in ("mig", "escort", "wing")] == ["destroyed", "damaged", "flown"]
    shots = [line.split(" (")[0].split() for line in said(table).splitlines() if "fires at" in line]
    ids = [[word for word in shot if word in table.now.pieces] for shot in shots]
    assert ids[2:] == [["mig", "escort"], ["wing", "sb"]]


def test_firing_units_are_engaged_first():
    table = dogfight([ESCORT], [MIG, plane("rata", "I-16", "soviet"), plane("sb", "SB-2", "soviet")], 3)
    assert (choices(table), table.offer("sb").refusal.rules) == ({"mig", "rata"}, ("AIR-9",))


def interdicting(*units, **keys):
    return Table(*units, phase="axis-air-interdiction", **keys)


@pytest.mark.parametrize(
    ("model", "guns", "roll", "box", "level"),
    [
        ("He 111", 0, 7, "flown", 1),
        ("He 111", 0, 8, "flown", 0),
        ("He 111", 0, 10, "damaged", 0),
        ("Ju 87", 0, 8, "flown", 2),
        ("He 111", 1, 7, "flown", 0),
        ("He 111", 1, 10, "damaged", 0),
        ("He 111", 2, 10, "destroyed", 0),
        ("He 111", 3, 9, "damaged", 0),
    ],
)
def test_aa_fire(model, guns, roll, box, level):
    """AIR-12, AIR-14."""
    flak = [unit(f"aa{n}", "soviet", "anti-aircraft", "1-1-5", "0601") for n in range(guns)]
    table = send(interdicting(plane("a", model), soviet("x", "0401"), soviet("y", "0501"), *flak), "0501", "a")
    main(table, roll)
    assert (table.where("a"), table.now.interdiction(table.hex("0501")), said(table).count("AA fire")) == (
        box,
        level,
        1,
    )


@pytest.mark.parametrize(
    ("below", "fires"),
    [
        (soviet("x", "0601", steps=2, losses=1), True),
        (soviet("x", "0701"), False),
        (soviet("x", "0501", type="cavalry"), False),
        (soviet("x", "0501", size="brigade"), False),
        (non_op("0501"), True),
        (unit("x", "soviet", "anti-aircraft", "1-1-5", "0501"), True),
    ],
)
def test_which_soviet_units_fire(below, fires):
    table = send(interdicting(STUKA, below), "0501", "stuka")
    main(table)
    assert ("AA fire" in said(table)) == fires, "AIR-12, AIR-13"


@pytest.mark.parametrize(
    ("kind", "traits", "fires"),
    [
        ("infantry", [], True),
        ("cavalry", [], False),
        ("infantry", ["no-zoc"], False),
        ("anti-aircraft", ["no-zoc"], True),
    ],
)
def test_which_axis_units_fire(kind, traits, fires):
    attacker = german("inf", "0401", "3-3-5", kind, "battalion", traits=traits)
    table = Table(attacker, soviet("rifle", "0501"), plane("sb", "SB-2", "soviet"), phase="axis-attack-declaration")
    always(table, "soviet", "air")
    table.click("0501")
    main(table)
    assert ("AA fire" in said(to_the_roll(send(table, "0501", "sb")))) == fires, "AIR-13"


def test_only_soviet_fighters_answer_interdiction_and_only_where_it_is():
    table = send(interdicting(STUKA, MIG, plane("sb", "SB-2", "soviet")), "0501", "stuka")
    main(table)
    assert (table.labels(table.reach("mig")), table.reach("sb").rules) == ({"0501"}, ("AIR-6",))
    assert table.refused(Send("mig", table.hex("0601"))) == ("AIR-6",)


def test_interdiction_levels_last_until_the_interphase():
    """AIR-15."""
    planes = STUKA, plane("a", "He 111"), plane("b", "He 111")
    table = send(send(interdicting(*planes, german("inf", "0101")), "0501", "stuka", "a"), "0701", "b")
    main(table)
    assert [table.now.interdiction(space) for space in range(2, 9)] == [0, 2, 2, 2, 1, 1, 0]
    table.until("axis-air-interdiction", 1)
    assert not any(map(table.now.interdiction, range(12)))


def test_overlapping_zones_do_not_add_up():
    table = send(
        send(interdicting(*(plane(id, "He 111") for id in "ab"), german("inf", "0101")), "0501", "a"), "0701", "b"
    )
    main(table)
    assert table.now.interdiction(table.hex("0601")) == 1, "AIR-15"


def test_interdiction_leaves_marching_and_fighting_alone():
    """AIR-16."""
    struck = {"heavily-interdicted": ["0401", "0501", "0601"]}
    assert Table(soviet("rifle", "0401"), phase="soviet-movement", start=struck).cost("rifle", "0801") == 4
    assert duel(start=struck).odds("inf", "0501") == duel().odds("inf", "0501")


def test_a_non_op_hq_bars_support_from_every_hex_of_the_combat():
    """HQ-5: 0301 is out of its range, and 0501 is not."""
    table = duel(8, 4, soviet("west", "0301"), plane("b", "Il-2", "soviet"), non_op("0901"))
    always(table, "soviet", "air")
    table.click("0501")
    table.take("0301")
    main(table)
    assert table.prompt.title.startswith("Combat at")


def test_a_side_sends_only_its_own_aircraft():
    """AIR-5."""
    assert sortie(STUKA, MIG).reach("mig").rules == ("AIR-5",)
