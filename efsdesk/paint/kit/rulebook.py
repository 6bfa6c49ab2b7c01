"""The clauses that a scenario uses, as a rule book in two columns."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from efsdesk.engine.charts.own import shown_charts
from efsdesk.engine.events.records import effects
from efsdesk.engine.map_words import charts_to_show
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.reference import TAG_KEY, Clause, clauses_of
from efsdesk.paint.lettering.fonts import text_width
from efsdesk.paint.pages.page import Page, paper_for
from efsdesk.paint.pages.parts import FAINT, Text
from efsdesk.paint.pages.provisions import Provisions
from efsdesk.paint.pages.rows import Row, heading_row, side_by_side, text_rows, title_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.subject import Subject

_TEXT, _NOTE, _ID = 3.0, 2.6, 2.7


def clauses_used(subject: Subject, given: Provisions) -> list[Clause]:
    """An option's clause is used if the option is on, or if an event that players know of can switch it."""
    events = [event for event in subject.setup.events if not event.secret]
    switched = {plain_name(then.option) for event in events for _, then in effects(event.then)}
    options = switched | {option.key for option in given.options if option.on}
    wanted = {option.clause for option in given.options if option.key in options}
    of_events = {clause.id: clause for clause in clauses_of("events")}
    clauses = [clause for clause in subject.rules.clauses() if clause.id not in of_events]
    used = [c for c in clauses if c.id in wanted or (not c.option and given.table.uses(c.id))]
    used.sort(key=lambda clause: clause.id.startswith(given.table.last_clauses))
    return [*used, *of_events.values()] if events else used


def rule_pages(scene: Scene, given: Provisions, clauses: Sequence[Clause]) -> list[Page]:
    if not clauses:
        return []
    paper = paper_for(scene.options)
    head = title_rows(f"{scene.title} · Rules", paper.across, scene.subject.rules.title)
    return paper.tightly_paginated(head, partial(_rule_rows, scene.subject, given, clauses), "Rules", columns=2)


def _rule_rows(subject: Subject, given: Provisions, clauses: Sequence[Clause], width: float) -> list[Row]:
    indent = max(text_width(clause.id, _ID, True) for clause in clauses) + 2
    shown = shown_charts(subject.rules, charts_to_show(subject.game.scenario))
    charts = {chart.clause: chart for chart in shown if chart.clause not in given.table.idle_charts}
    in_force = {option.clause for option in given.options if option.on}
    changed = {id: clause.id for clause in clauses if clause.id in in_force for id in clause.changes}
    preface = (
        f"These are the rules of {subject.rules.title} as efsdesk plays them, in our own words. Clauses for units and "
        "options that this scenario lacks are left out, so the numbers have gaps. The scenario card overrules them."
    )
    if all("house" in clause.standing for clause in clauses):
        preface += " All are house rules."
    else:
        clauses, preface = [_tagged(clause) for clause in clauses], f"{preface} {TAG_KEY}"
    rows = text_rows(preface, width, _NOTE, FAINT)
    for section, listed in groupby(clauses, lambda clause: clause.section):
        rows.append(heading_row(section, width))
        for clause in listed:
            remarks = [clause.note]
            if clause.id in changed:
                remarks.append(f"Changed in this game by {changed[clause.id]}.")
            if chart := charts.get(clause.id):
                remarks.append("Its chart overrules any figure here." if chart.own else "See the charts.")
            rows += _clause_rows(clause, " ".join(remarks), indent, width)
    return rows


def _tagged(clause: Clause) -> Clause:
    untold = "house" in clause.standing and "[H]" not in clause.text
    return replace(clause, text=f"{clause.text} [H]") if untold else clause


def _clause_rows(clause: Clause, remarks: str, indent: float, width: float) -> list[Row]:
    number = Row(0, [Text(clause.id, 0, _TEXT * 0.7, _ID, bold=True)])
    lines = [
        *text_rows(clause.title, width - indent, _TEXT, bold=True),
        *text_rows(clause.text, width - indent, _TEXT),
        *text_rows(remarks, width - indent, _NOTE, FAINT),
    ]
    return [side_by_side([[number], lines], indent)._replace(heading=True), Row(1.2)]
