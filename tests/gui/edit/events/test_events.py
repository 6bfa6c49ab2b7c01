"""Events built with the mouse."""

from efsdesk.engine.events.records import Event, Then, When
from efsdesk.formats import bundled_scenarios
from efsdesk.gui.edit.entry import Editor
from tests.gui.edit.helpers import choose, click, from_menu, type_into


def test_conditions_are_joined_denied_typed_and_undone(hands, edit):
    edit()
    builder = hands.open_page("Events")
    from_menu(builder.list.adder, "An empty event")
    from_menu(builder.inputs["when", "add"], "A side holds")
    type_into(builder.inputs["when", "all", 0, "holds"].lineEdit(), "0203")
    from_menu(builder.inputs["when", "add"], "A group", "The weather")
    from_menu(builder.inputs["when", "all", 1, "add"], "On a turn")
    click(builder.inputs["when", "all", 1, "any", 1, "not"])
    from_menu(builder.inputs["then", "add"], "Victory points")
    before, points = hands.design, builder.inputs["then", 0, "points"]
    type_into(points, "0")
    type_into(points, "-12")
    either = When(any=(When(weather="mud"), When(not_=When(turn=2))))
    when = When(all=(When(side="axis", holds=hands.at("0203")), either))
    assert hands.design.setup.events == (Event(when=when, then=(Then(side="axis", points=-12),)),)
    assert builder.sentence.text().endswith("either the weather is mud or it is not turn 2, the Axis side loses 12 VP.")
    assert hands.page.canvas.overlays[-1].zones[0].spaces == {hands.at("0203")}

    hands.page.session.undo()
    assert hands.design == before and builder.inputs["then", 0, "points"].value() == 1
    for _ in range(2):
        click(builder.inputs["when", "all", 1, "any", 0, "remove"])
    assert hands.design.setup.events[0].when == when.all[0]


def test_a_problem_opens_its_event(hands, edit):
    edit()
    builder = hands.open_page("Events")
    for _ in range(2):
        from_menu(builder.list.adder, "A message")
    from_menu(builder.inputs["when", "add"], "After an event")
    assert [(event.id, event.when.all[1:]) for event in hands.design.setup.events] == [
        ("event-1", ()),
        ("", (When(after="event-1"),)),
    ]
    builder.list.view.setCurrentRow(0)
    type_into(builder.inputs["when", "all", 0, "turn"], "99")
    hands.open_page("Title")
    hands.page.problems.judge_now()
    hands.page.go_to(next(problem for problem in hands.page.problems.problems if problem.place[:2] == ("events", 1)))
    assert builder.isVisible() and "which never happens" in builder.faults.text()


def test_a_click_on_an_area_names_it(hands):
    Editor(hands.window).edit(bundled_scenarios()["north-sea"])
    builder = hands.open_page("Events")
    from_menu(builder.list.adder, "Points for taking")
    choose(builder.inputs["when", "all", 0, "side"], "Axis")
    click(builder.inputs["when", "all", 0, "holds", "map"])
    hands.page.canvas.fit()
    hands.stroke("Moscow")
    assert builder.sentence.text().startswith("When the Axis side holds Moscow,")


def test_the_whole_map_and_the_drawers_tabs_stay_in_sight_from_page_to_page(hands, edit):
    hands.window.resize(960, 600)
    edit()
    hands.open_page("Events")
    assert hands.page.canvas.visible().adjusted(-10, -10, 10, 10).contains(hands.page.canvas.bounds)
    for title in ("Victory: zones", "Events"):
        hands.open_page(title)
    tabs = hands.page.drawer.tabBar()
    assert tabs.width() >= tabs.sizeHint().width()
