"""The searchable rule reference."""

import html
from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from efsdesk.engine.charts.own import shown_charts
from efsdesk.engine.display import Chart
from efsdesk.engine.map_words import charts_to_show
from efsdesk.engine.reference import STANDINGS, TAG_KEY, Clause, RuleOption
from efsdesk.engine.scenario import Scenario
from efsdesk.gui.sentences import WORD_JOINER, linked
from efsdesk.gui.style import ACCENT_PALE, MUTED, PANEL, RULE, TONES, text_size
from efsdesk.gui.widgets import column, grow, label, row

_CHARTS = "Charts"


def _bold(markup: str, ink: str) -> str:
    return f"<b style='color: {ink}'>{markup}</b>"


class Reference(QDialog):
    """It stays open beside the game. `shown` are the clauses on the page."""

    def __init__(self, parent: QWidget, scenario: Scenario) -> None:
        super().__init__(parent)
        rules = scenario.rules
        self._options: Sequence[RuleOption] = ()
        self._clauses = {clause.id: clause for clause in rules.clauses()}
        self._charts = shown_charts(rules, charts_to_show(scenario))
        self.shown: list[Clause] = []
        self._beside: tuple[list[Chart], str] = [], ""
        self.in_force = label("")
        self.in_force.setTextFormat(Qt.TextFormat.RichText)
        self.in_force.linkActivated.connect(lambda url: self._follow(QUrl(url)))
        self.in_force.hide()
        self.search = QLineEdit(placeholderText="Search by words or clause id", clearButtonEnabled=True)
        self.sections = QListWidget()
        self.sections.addItems([*dict.fromkeys(clause.section for clause in self._clauses.values()), _CHARTS])
        self.sections.setFixedWidth(self.sections.sizeHintForColumn(0) + 20)
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(12)
        self.text.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._find)
        self.sections.currentTextChanged.connect(self._show_section)
        pages = grow(row(self.sections, self.text))
        self.setLayout(column(self.search, self.in_force, pages, label(TAG_KEY, "muted"), margin=10))
        self.setWindowTitle(f"Rules: {rules.title}")
        self.resize(1000, 620)
        self.sections.setCurrentRow(0)

    def open_at(self, clause: str = "") -> None:
        """Show a clause among its neighbours, or with none given be ready to search."""
        self.show()
        self.raise_()
        self.activateWindow()
        if clause in self._clauses:
            section = self._clauses[clause].section
            self.search.clear()
            self.sections.setCurrentItem(self.sections.findItems(section, Qt.MatchFlag.MatchExactly)[0])
            self._show_section(section, clause)
            self.text.scrollToAnchor(clause)
        else:
            self.search.setFocus()

    def open_with(self, ids: Sequence[str]) -> None:
        """Show just these clauses, or with none be ready to search."""
        self.open_at()
        if clauses := [self._clauses[id] for id in ids if id in self._clauses]:
            self.search.clear()
            self.sections.setCurrentRow(-1)
            self._fill(clauses, [chart for chart in self._charts if chart.clause in ids], "")

    def open_charts(self) -> None:
        self.open_at()
        self.sections.setCurrentRow(self.sections.count() - 1)

    def show_options(self, options: Sequence[RuleOption]) -> None:
        """Mark what is in force, which an event or an undo can change while this is open."""
        if options == self._options:
            return
        self._options = options
        in_force = "; ".join(str(option) for option in options if option.on) or "none"
        self.in_force.setText(linked(f"Options in force: {in_force}.", self._clauses))
        self.in_force.show()
        place = self.text.verticalScrollBar().value()
        self._fill(self.shown, *self._beside)
        self.text.verticalScrollBar().setValue(place)

    def _follow(self, url: QUrl) -> None:
        self.open_at(url.path())

    def _show_section(self, section: str, marked: str = "") -> None:
        if section:
            clauses = [clause for clause in self._clauses.values() if clause.section == section]
            ids = {clause.id for clause in clauses}
            self._fill(clauses, [chart for chart in self._charts if section == _CHARTS or chart.clause in ids], marked)

    def _find(self, query: str) -> None:
        # An id that was copied from the log or from a clause.
        query = query.replace(WORD_JOINER, "")
        words, exact = query.casefold().split(), query.strip().upper()
        self.sections.setCurrentRow(-1 if words else 0)

        def matches(*texts: str) -> bool:
            return all(word in " ".join(texts).casefold() for word in words)

        if words:
            clauses = [c for c in self._clauses.values() if matches(c.id, c.section, c.title, c.text, c.note)]
            clauses.sort(key=lambda clause: clause.id != exact)
            self._fill(clauses, [chart for chart in self._charts if matches(chart.title, chart.clause)], exact)

    def _fill(self, clauses: list[Clause], charts: list[Chart], marked: str) -> None:
        self.shown, self._beside = clauses, (charts, marked)
        parts = []
        for section, listed in groupby(clauses, lambda clause: clause.section):
            rows = "".join(self._clause(clause, clause.id == marked) for clause in listed)
            parts.append(f"<h3>{html.escape(section)}</h3><table width=100% cellspacing=0 cellpadding=6>{rows}</table>")
        parts += [self._chart(chart) for chart in charts]
        self.text.setHtml("".join(parts) or "No clause or chart has all those words.")

    def _clause(self, clause: Clause, marked: bool) -> str:
        lines = [linked(clause.text, self._clauses), *self._as_opted(clause)]
        if clause.title:
            lines.insert(0, f"<b>{html.escape(clause.title)}</b>")
        if not clause.enforced:
            lines.append(_bold("Not enforced by the program.", TONES["bad"]))
        if clause.note:
            lines.append(f"<i>{linked(clause.note, self._clauses)}</i>")
        standings = [STANDINGS[name] for name in clause.standing]
        if clause.option:
            standings = ["From another edition" if text == STANDINGS["borrowed"] else text for text in standings]
        charts = [chart for chart in self._charts if chart.clause == clause.id]
        if any(chart.own for chart in charts):
            replaced = not any(chart.house for chart in charts)
            standings = [text for text in standings if not (replaced and text == STANDINGS["house"])]
            lines.append(_bold("The chart below overrules any figure here.", TONES["good"]))
        standing = ". ".join(standings)
        lines.append(f"<span style='color: {MUTED}; font-size: {text_size(12)}px'>{standing}</span>")
        id = html.escape(clause.id)
        head = f"<td width=80><a name='{id}'></a><b>{id}</b></td>"
        shade = f" bgcolor={ACCENT_PALE}" if marked else ""
        return f"<tr{shade}>{head}<td>{'<br>'.join(lines)}</td></tr>"

    def _as_opted(self, clause: Clause) -> Iterator[str]:
        for option in self._options:
            own = self._clauses.get(option.clause)
            if own is clause:
                text, ink = ("In force", TONES["good"]) if option.on else ("Not in force", MUTED)
                text += f" in this game: {option.title}." if not clause.title else " in this game."
            elif option.on and own and clause.id in own.changes:
                text, ink = f"Changed in this game: {option}.", TONES["warning"]
            else:
                continue
            yield _bold(linked(text, self._clauses), ink)

    def _chart(self, chart: Chart) -> str:
        head = "".join(f"<th bgcolor={PANEL}>{html.escape(text)}</th>" for text in chart.columns)
        rows = "".join(
            "<tr>" + "".join(f"<td>{linked(text, self._clauses)}</td>" for text in cells) + "</tr>"
            for cells in chart.rows
        )
        house = f"<p style='color: {TONES['warning']}'>House values, not the publisher's.</p>" if chart.house else ""
        if chart.own:
            house += f"<p style='color: {TONES['good']}'>This scenario's chart, or your own.</p>"
        table = f"<table border=1 cellpadding=4 style='border-collapse: collapse; border-color: {RULE}'>"
        title = linked(f"{chart.title} ({chart.clause})" if chart.clause else chart.title, self._clauses)
        return f"<h3>{title}</h3>{house}{table}<tr>{head}</tr>{rows}</table>"
