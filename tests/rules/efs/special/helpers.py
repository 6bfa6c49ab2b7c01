"""Counters and steps that the tests of several special units share."""

import dataclasses

from msgspec.structs import replace

from efsdesk.engine import overrides
from tests.rules.efs.fights import always
from tests.rules.efs.table import Table, german, soviet

DECLARING = "axis-attack-declaration"


def tanks(hex, values="8-7-7", id="tanks"):
    return german(id, hex, values, "armor", "regiment")


def engineer(make, hex, id="engineer", **more):
    return make(id, hex, "2-2-5", "engineer", "regiment", **more)


def declare(table, *labels):
    """Attack these hexes with all that can, and go on to the roll or to the first question before it."""
    for label in labels:
        table.click(label)
    table.end_phase()


def roll(table, die):
    table.take("Roll the die", rolls=[die])


def set_track(table, track, value):
    table.game.act(overrides.SetTrack(track, value))


def badges(table, id):
    return {badge.text: badge.meaning for badge in table.rules.counter(table.now, id).face.badges}


def markers(table):
    found = table.rules.picture(table.now).markers
    return {table.label(marker.space): marker.symbol for marker in found if "strongpoint" in marker.symbol}


def reminders(table):
    return "\n".join(reminder.text for reminder in table.prompt.reminders)


def tip(table, ids, label):
    return table.reach(ids).tip(table.hex(label))


def faults(table, id, clause, **changes):
    """The severity and key of each problem of a unit that cites a clause, once its record is changed so."""
    setup = table.scenario.setup
    units = tuple(replace(each, **changes) if each.id == id else each for each in setup.units)
    found = table.rules.problems(dataclasses.replace(table.scenario, setup=replace(setup, units=units)))
    return [(each.severity, each.place[-1]) for each in found if each.unit == id and clause in each.message]


def table_play(table):
    return table.rules.table_play(table.game.view(None))


def warnings(scenario):
    return [problem.message for problem in scenario.rules.problems(scenario)]


def with_option(option, *units, **keys):
    return Table(*units, options={"replacements-table": False} | ({option: True} if option else {}), **keys)


def assault(option, terrain, *more, **keys):
    """Both sides are asked for their orders."""
    units = german("inf", "0101", "14-9-5"), german("msu", "0101", None, "msu", None), soviet("rifle", "0201")
    table = with_option(option, *units, *more, phase=DECLARING, terrain={terrain: ["0201"]}, **keys)
    for side in ("axis", "soviet"):
        always(table, side, "order")
    declare(table, "0201")
    return table


def printed(table, id):
    """The figures on its counter, as in "0-1-48"."""
    return "-".join(figure.text for figure in table.rules.counter(table.now, id).face.figures)
