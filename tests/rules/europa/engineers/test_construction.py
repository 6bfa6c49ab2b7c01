import pytest

from efsdesk.engine import overrides
from efsdesk.rules.europa.engineers.construction import BeginWork, forecast
from efsdesk.rules.europa.engineers.labor import Labor
from tests.rules.europa.table import Table, allied, axis, row


def builder(id="con", type="construction-engineer", hex="0201", **more):
    return axis(id, hex, "1-6", type, "regiment", **more)


def site(*units, phase="axis-initial", start=None, **keys):
    start = {"resources": [{"hex": "0101", "points": 2}]} | (start or {})
    return Table(*units or [builder()], phase=phase, owner="axis", start=start, **keys)


def turns_until(table, layer):
    for _ in range(6):
        table.until("axis-movement")
        if table.layer(layer):
            return table.turn - 1
    return None


@pytest.mark.parametrize(
    ("type", "refused_by"),
    [
        ("construction-engineer", None),
        ("port-construction-engineer", None),
        ("combat-engineer", None),
        ("assault-engineer", "EU-ENG-1"),
        ("railroad-engineer", "EU-ENG-2"),
        ("punitive", "EUO-1"),
    ],
)
def test_who_builds(type, refused_by):
    """EU-ENG-1, EU-ENG-2"""
    refusal = site(builder(type=type)).offer("Build a fort", "con").refusal
    assert (refusal and refusal.rules[0]) == refused_by


@pytest.mark.parametrize(
    ("terrain", "weather", "crew", "turns", "date"),
    [
        ("rough", "clear", 1, 1, "Jul I 41"),
        ("woods", "clear", 1, 2, "Jul II 41"),
        ("rough", "mud", 1, 2, "Jul II 41"),
        ("woods", "snow", 1, 4, "Aug II 41"),
        ("woods", "clear", 2, 1, "Jul I 41"),
        ("rough", "frost", 2, 1, "Jul I 41"),
        ("rough", "clear", 2, 0, "this turn"),
    ],
)
def test_how_long_a_fort_takes(terrain, weather, crew, turns, date):
    """EU-CON-3, EU-CON-4, EU-CON-6"""
    table = site(builder(), builder("mate"), terrain={terrain: ["0201"]}, weather=weather)
    text = "Build a fort:" if crew == 1 else "Build a fort quickly"
    assert table.offer(text, "con").label.endswith(f"1 resource point, ready {date}")
    table.take(text, "con")
    assert table.layer("resource-points") == {"0101": 1}
    assert turns_until(table, "fort") == turns
    assert [kind.name for kind in table.now.fortifications(table.hex("0201"))] == ["fort"]


def test_progress_follows_the_weather_of_the_turn_worked():
    """EU-CON-4"""
    table = site(weather=[{"fixed": "clear"}, {"turn": 2, "fixed": "mud"}])
    table.take("Build a fort", "con")
    assert turns_until(table, "fort") == 1


def test_quick_builders_keep_half_their_mps_and_show_it():
    """EUO-3, EU-CON-6"""
    table = site(builder(), builder("mate"), builder("third"))
    assert table.refused(BeginWork(("con", "mate", "third"), "fort")) == ("EU-CON-6",)
    table.take("Build a fort quickly", "con")
    assert table.refusing("Build a fort", "third") == ("EU-CON-6",)
    table.end_phase()
    assert [table.left(id) for id in ("con", "mate", "third")] == [3, 3, 6]
    assert table.meanings("0201").count("1/2 MP available") == 2


@pytest.mark.parametrize(("task", "marker"), [("Build a fort", "Fort"), ("Build an airfield", "Airbase")])
def test_unfinished_work_is_marked_on_the_engineer_that_began_it(task, marker):
    """EUO-4"""
    table = site(builder("mate"), builder(), terrain={"woods": ["0201"]})
    table.take(f"{task} quickly", "con")
    badges = {id: table.rules.counter(table.now, id).face.badges[0].meaning for id in ("con", "mate")}
    assert badges["con"].startswith(f"{marker} under construction")
    assert "under construction" not in badges["mate"]


def test_the_marker_sheet_has_the_engineers_markers():
    """EUO-3, EUO-4"""
    captions = {face.caption.replace("\n", " ") for face in site().rules.marker_faces()}
    assert {"1/2 MP available", "Fort under construction", "Airbase under construction"} <= captions


def test_one_task_at_a_time():
    """EU-CON-1"""
    table = site(routes={"rail": [row(1, 3)]})
    table.take("Build a fort", "con")
    assert table.refusing("Build an airfield", "con") == ("EU-CON-1",)
    table.end_phase()
    assert table.refusing("Break the railway", "con") == ("EU-CON-1",)


def test_a_fort_is_begun_in_the_initial_phase_and_needs_supply_only_then():
    """EU-CON-2"""
    assert "EU-CON-2" in site(phase="axis-movement").refusing("Build a fort", "con")
    assert "EU-CON-2" in site(builder(traits=["u-1"])).refusing("Build a fort", "con")
    table = site(terrain={"woods": ["0201"]}, supply={})
    table.take("Build a fort", "con")
    assert turns_until(table, "fort") == 2
    assert table.now.unsupplied(table.piece("con"))


def test_limits_on_sites():
    """EU-CON-3"""
    assert site(terrain={"ouvrage": ["0201"]}).refusing("Build a fort", "con") == ("EU-CON-3",)
    for terrain in ("mountain", "swamp", "forest", "airfield"):
        assert site(terrain={terrain: ["0201"]}).refusing("Build an airfield", "con") == ("EU-CON-3",)


def test_a_builder_needs_a_supply_line_to_its_point():
    """EU-RES-2"""
    assert site(builder(hex="0801")).offer("Build a fort", "con").refusal is None
    assert "EU-RES-2" in site(builder(hex="0901")).refusing("Build a fort", "con")


def test_work_is_lost_when_the_last_builder_moves_or_attacks():
    """EU-CON-5"""
    table = site(builder(), builder("mate"), terrain={"woods": ["0201"]})
    table.take("Build a fort quickly", "con")
    table.end_phase()
    assert (table.reach("con").confirm, "lost" in table.reach("con,mate").confirm) == ("", True)
    table.move("con", "0301")
    assert "Fort under construction" in table.meanings("0201")
    table.move("mate", "0301")
    assert (turns_until(table, "fort"), table.layer("resource-points")) == (None, {"0101": 1})
    table = site(builder(traits=["self-supported"]), allied("x", "0301", "1-6", size="cadre"))
    table.take("Build a fort", "con")
    table.until("axis-combat")
    table.attack("0301", 4)
    assert turns_until(table, "fort") is None


def test_a_temporary_airfield_lasts_while_a_builder_stays_and_is_no_task():
    """EU-CON-3, EU-CON-1"""
    table = site(phase="axis-movement")
    table.take("Build a temporary airfield: 6 MP", "con")
    table.until("axis-initial")
    assert table.layer("airfield") == {"0201": "temporary"}
    assert table.offer("Build a fort", "con").refusal is None
    table.end_phase()
    table.move("con", "0301")
    assert table.layer("airfield") == {}


@pytest.mark.parametrize("pause", [False, True])
def test_mps_are_paid_over_consecutive_phases(pause):
    """EU-CON-7, EU-CON-4"""
    table = site(phase="axis-movement", weather="mud")
    table.take("Build a temporary airfield: 12 MP, ready Jul I 41", "con")
    for _ in range(1 + pause):
        table.until("axis-movement")
    table.take("Build a temporary airfield", "con")
    assert bool(table.layer("airfield")) != pause


def test_punitive_units_build_under_the_option():
    """EUO-1"""
    table = site(builder(type="punitive"), options=["punitive-engineers"])
    table.take("Build a fort", "con")
    assert turns_until(table, "fort") == 1


def test_a_doubled_punitive_unit_is_two_builders():
    """EUO-2"""
    options = ["punitive-engineers", "punitive-double"]
    table = site(builder(type="punitive"), options=options)
    table.take("Build a fort", "con")
    assert (turns_until(table, "fort"), table.left("con")) == (0, 3)
    table.take("Build a temporary airfield: 3 MP", "con")
    assert site(builder(type="punitive"), options=options[1:]).refusing("Build a fort", "con") == ("EUO-1",)


def works(*units, **keys):
    ground = {"terrain": {"minor-port": ["0201"], "airfield": ["0201"]}, "hexsides": {"river": ["0201/0301"]}}
    return site(*units, phase="axis-movement", routes={"rail": [row(1, 4)]}, **ground, **keys)


@pytest.mark.parametrize(
    ("harm", "cost", "mend", "price"),
    [
        ("Break the railway", 2, "Repair the railway", 4),
        ("Damage the airbase", 2, "Repair a hit on the airbase", 2),
        ("Damage the port", 3, "Repair a hit on the port", 4),
        ("Demolish the bridge", 4, "Repair the bridge", 8),
    ],
)
def test_damage_and_repair(harm, cost, mend, price):
    """EU-DMG-1, EU-DMG-2: repair needs no supply."""
    table = works(builder(traits=["u-1"]) | {"values": "1-12"}, options=["bridge-demolition"])
    before = table.rules.picture(table.now)
    table.take(harm, "con")
    assert (table.left("con"), table.rules.picture(table.now) != before) == (12 - cost, True)
    table.take(mend, "con")
    assert (table.left("con"), table.rules.picture(table.now)) == (12 - cost - price, before)


def test_who_damages_and_repairs():
    """EU-DMG-1, EU-ENG-2, EU-DMG-2"""
    table = works(axis("inf", "0201"), builder("rr", "railroad-engineer"))
    assert table.refused(Labor(("inf",), "damage.bridge-1")) == ("EU-DMG-1",)
    assert table.refused(Labor(("inf",), "damage.port")) == ("EU-ENG-1",)
    table.take("Break the railway", "inf")
    assert table.refusing("Break the railway", "inf") == ("EU-DMG-2",)
    table.take("Damage the airbase", "inf")
    assert table.refusing("Repair a hit on the airbase", "rr") == ("EU-ENG-2",)
    assert table.refused(Labor(("inf",), "repair.railway")) == ("EU-ENG-1",)
    table.take("Repair the railway", "rr")
    assert table.why_not("inf", "0301", "rail") == ("EU-RAI-3",)


def test_full_damage_closes_a_port_but_never_destroys_it():
    """EU-DMG-3, EUP-1"""
    table = works(builder() | {"values": "1-20"})
    for _ in range(3):
        assert table.supplied("con")
        table.take("Damage the port", "con")
    assert (table.supplied("con"), table.refusing("Damage the port", "con")) == (False, ("EU-DMG-3",))
    table.take("Repair a hit on the port", "con")
    assert table.supplied("con")


def test_two_builders_each_pay_half_the_mps():
    """EU-CON-6"""
    table = site(builder(), builder("mate"), phase="axis-movement")
    table.take("Build a temporary airfield quickly", "con")
    assert (table.left("con"), table.left("mate"), table.layer("airfield")) == (3, 3, {"0201": "temporary"})


def test_a_builder_defends_normally_but_a_retreat_loses_the_work():
    """EU-CON-5"""
    table = site(builder(traits=["self-supported"]), allied("x", "0301", "3-6"))
    table.take("Build a fort", "con")
    table.until("allied-combat")
    assert table.odds("x", "0201").defense == 1
    table.attack("0201", 4)
    assert (table.where("con"), "under construction" in table.meanings("0101")) == ("0101", False)
    assert "EU-CON-5" in table.cited()


def test_exploiting_units_may_damage_but_not_construct():
    """EU-SEQ-4"""
    table = site(builder(traits=["motorized"]), phase="axis-exploitation", routes={"rail": [row(1, 3)]})
    assert table.refusing("Build a temporary airfield", "con") == ("EU-SEQ-4",)
    table.take("Break the railway", "con")
    assert table.refusing("Repair the railway", "con") == ("EU-SEQ-4",)


def test_the_enemys_bridge_cannot_be_demolished():
    """EU-DMG-1"""
    ground = {"routes": {"road": [row(1, 4)]}, "hexsides": {"river": ["0201/0301"]}, "options": ["bridge-demolition"]}
    assert Table(builder(), owner="allied", **ground).refusing("Demolish the bridge", "con") == ("EU-DMG-1",)


def test_mps_that_two_builders_paid_together_count_once():
    """EU-CON-6, EU-CON-7"""
    table = works(builder() | {"values": "1-1"}, builder("mate"), start={"damage": [{"hex": "0201", "port": 3}]})
    table.take("Repair a hit on the port quickly", "con")
    table.take("Repair a hit on the port: 2 MP", "mate")
    table.until("axis-movement")
    assert table.layer("port-hits") == {"0201": 2}
    assert table.offer("Repair a hit on the port:", "con").label.startswith("Repair a hit on the port: 4 MP")


def test_part_paid_work_ends_when_another_unit_has_done_the_job():
    """EU-CON-1, EU-CON-7"""
    table = works(builder() | {"values": "1-1"}, builder("mate"), start={"broken-rail": ["0201"]})
    table.take("Repair the railway:", "con")
    table.take("Repair the railway:", "mate")
    table.until("axis-initial")
    assert table.offer("Build a fort:", "con").refusal is None


def test_a_stacks_menu_names_the_builder_and_leaves_out_what_belongs_to_movement():
    table = site(builder(), builder("mate"), routes={"rail": [row(1, 3)]})
    labels = [offer.label for offer in table.game.offers(["con", "mate"])]
    assert labels[0].startswith("Build a fort (Construction engineer con):")
    assert not [label for label in labels if label.startswith(("Move", "Break"))]


def test_a_temporary_airfield_needs_supply_and_costs_more_off_easy_ground():
    """EU-CON-3"""
    assert site(phase="axis-movement", terrain={"woods": ["0201"]}).offer("Build a temporary airfield: 12 MP", "con")
    table = site(builder(traits=["u-1"]), phase="axis-movement")
    assert table.refusing("Build a temporary airfield", "con") == ("EU-CON-3",)


def test_nothing_is_built_in_a_hex_that_the_side_does_not_own():
    """EU-CON-3"""
    table = site()
    table.game.act(overrides.SetLayer(table.hex("0201"), "owner", "allied"))
    assert table.refusing("Build a fort", "con") == ("EU-CON-3",)


def test_poor_weather_doubles_repair_but_not_damage_and_damage_is_never_quick():
    """EU-CON-4, EU-CON-6"""
    table = works(builder(type="punitive"), weather="frost", options=["punitive-engineers", "punitive-double"])
    table.take("Break the railway: 2 MP", "con")
    table.take("Repair the railway: 4 MP", "con")
    assert (table.left("con"), table.layer("break")) == (0, {})


def test_work_is_begun_in_the_initial_phase_and_labor_is_paid_for_with_mps():
    """EU-SEQ-2, EU-SEQ-3, EU-MOV-1"""
    table = works(builder(), axis("inf", "0101", "7-1"))
    assert "EU-SEQ-3" in table.refusing("Build a fort", "con")
    table.move("inf", "0201")
    assert table.refusing("Break the railway", "inf") == ("EU-MOV-1",)
    table.until("axis-initial")
    assert table.refused(Labor(("inf",), "damage.railway")) == ("EU-SEQ-2",)


def test_an_assault_engineer_is_told_that_its_kind_does_not_build():
    """EU-ENG-1"""
    assert "Assault" in site(builder(type="assault-engineer")).offer("Build a fort", "con").refusal.text


def test_a_long_task_counts_each_turn_of_work_at_its_pace():
    """EU-CON-4, EU-CON-6: four half turns are needed, and two builders in mud do two a turn."""
    table = site(builder(), builder("mate"), terrain={"woods": ["0201"]}, weather="mud")
    assert table.offer("Build a fort quickly", "con").label.endswith("Jul II 41")
    table.take("Build a fort quickly", "con")
    assert turns_until(table, "fort") == 2


def test_a_clear_turn_and_a_muddy_one_do_not_finish_two_turns_of_work():
    """EU-CON-4"""
    table = site(terrain={"woods": ["0201"]}, weather=[{"fixed": "clear"}, {"turn": 2, "fixed": "mud"}])
    table.take("Build a fort", "con")
    assert turns_until(table, "fort") == 3


def test_the_second_players_work_keeps_its_date_during_the_first_players_turn():
    """EU-CON-4"""
    crew = allied("con", "0201", "1-6", "construction-engineer", "regiment")
    keys = {"terrain": {"woods": ["0201"]}, "start": {"resources": [{"hex": "0201"}]}}
    table = Table(crew, axis("inf", "0901"), phase="allied-initial", owner="allied", **keys)
    assert table.offer("Build a fort", "con").label.endswith("Jul II 41")
    table.take("Build a fort", "con")
    table.until("axis-movement")
    assert forecast(table.now, "fort", [table.piece("con")]).endswith("Jul II 41")


def test_work_paid_in_full_has_no_date_and_two_builders_each_pay_half():
    """EU-CON-6, EU-CON-7"""
    table = site(builder(), builder("mate"), phase="axis-movement")
    assert table.offer("Build a temporary airfield:", "con").label.endswith("6 MP")
    assert table.offer("Build a temporary airfield quickly", "con").label.endswith("3 MP each")
