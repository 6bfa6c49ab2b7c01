"""Choosing a theme and changing it, with the user's own map as the preview."""

from dataclasses import dataclass, field

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from efsdesk.formats import FileError
from efsdesk.formats.own import theme_files
from efsdesk.formats.own.theme_files import Place, Setting
from efsdesk.gui.canvas.view import Canvas
from efsdesk.gui.dialogs import Dialog, confirm, some_of
from efsdesk.gui.fields import Choice, text_box
from efsdesk.gui.shell import Shell
from efsdesk.gui.themes.chosen import choose_theme, screen_theme
from efsdesk.gui.themes.fields import Fields
from efsdesk.gui.themes.parts import Part, parts_of, sample
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import Remark, button, column, grow, label, row, scrolling
from efsdesk.paint.theme import USUAL, Theme, bundled_themes, changed_theme, theme_changes, theme_settings, theme_titles

_PART = Qt.ItemDataRole.UserRole


@dataclass
class _Draft:
    """A theme as it stands in the form. One whose file has a `fault` cannot be used."""

    base: str
    changes: dict[Place, Setting] = field(default_factory=dict)
    fault: str = ""

    def __post_init__(self) -> None:
        self.kept = dict(self.changes)

    @classmethod
    def of(cls, name: str) -> "_Draft":
        try:
            base, changes = theme_changes(name)
        except (FileError, ValueError) as error:
            return cls(USUAL, fault=some_of(str(error).splitlines(), 3))
        return cls(base, dict(changes))

    def theme(self, name: str) -> Theme:
        return changed_theme(name, self.base, tuple(self.changes.items()))


class ThemeDialog(Dialog):
    def __init__(self, window: Shell, canvas: Canvas) -> None:
        super().__init__(window, "Map theme", (1100, 680))
        self._window, self._drafts, self._parts = window, dict[str, _Draft](), list[Part]()
        self.themes, self.title = Choice({}, name="Theme"), text_box(name="Keep as")
        self.tree = QTreeWidget()
        self.problem = Remark()
        self.title.setMaxLength(theme_files.LONGEST_TITLE)
        self.title.setMinimumWidth(24 * self.fontMetrics().averageCharWidth())
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setIconSize(QSize(1, 1) * round(1.5 * self.fontMetrics().height()))
        self.tree.setAccessibleName("Parts of the theme")
        self.preview = Canvas(canvas.printed, is_turned=canvas.is_turned)
        self.preview.minimap.hide()
        self.preview.set_picture(canvas.picture)
        self.preview.set_overlays(*canvas.overlays)
        self._view = max(canvas.zoom, 0.7), canvas.visible().center()
        self._form = scrolling(label())
        self.reset, self.delete = button("Reset this part", self._reset), button("Delete…", self._delete)
        self.use = button("Use this theme", self._use, "main")
        # Typing and a held arrow key outrun the painter.
        self._pause = one_shot(self, self._repaint, 40)
        side = column(row(self.themes, self.delete), grow(self.tree), grow(self._form), row(self.reset, None))
        body = row(grow(side, 2), grow(self.preview, 3), spacing=12)
        self.set_body(body, self.problem, done=self.use, left=(row(label("Keep as", wrap=False), self.title), None))
        self.themes.currentIndexChanged.connect(self._show_theme)
        self.tree.currentItemChanged.connect(self._show_part)
        self.tree.itemExpanded.connect(self._show_samples)
        self._list_themes(window.settings.map_theme)
        QTimer.singleShot(0, self, self._look_at_the_map)

    @property
    def _name(self) -> str:
        return str(self.themes.currentData())

    @property
    def _draft(self) -> _Draft:
        if self._name not in self._drafts:
            self._drafts[self._name] = _Draft.of(self._name)
        return self._drafts[self._name]

    @property
    def _part(self) -> Part | None:
        item = self.tree.currentItem()
        return None if item is None or item.data(0, _PART) is None else self._parts[item.data(0, _PART)]

    def _look_at_the_map(self) -> None:
        self.preview.set_zoom(self._view[0])
        self.preview.centerOn(self._view[1])

    def _list_themes(self, chosen: str) -> None:
        with QSignalBlocker(self.themes):
            self.themes.fill(theme_titles())
            self.themes.choose(chosen, 0)
        self._show_theme()

    def _show_theme(self) -> None:
        own, before = self._name not in bundled_themes(), self._part
        self.title.setText(self.themes.currentText() if own else self._free_title())
        self.delete.setEnabled(own)
        with QSignalBlocker(self.tree):
            self.tree.clear()
            self._parts, sections = list(parts_of(self._draft.base)), {"": self.tree.invisibleRootItem()}
            for number, part in enumerate(self._parts):
                if part.section not in sections:
                    sections[part.section] = QTreeWidgetItem(self.tree, [part.section])
                item = QTreeWidgetItem(sections[part.section], [part.title])
                item.setData(0, _PART, number)
                if not number or (before and part.key == before.key):
                    self.tree.setCurrentItem(item)
        self.tree.setEnabled(not self._draft.fault)
        self._show_part()
        self._repaint()

    def _free_title(self) -> str:
        title, taken = f"My {self.themes.currentText().lower()}", theme_files.own_themes()
        titles = (f"{title} {number}" if number > 1 else title for number in range(1, len(taken) + 2))
        return next(each for each in titles if each.casefold() not in taken)

    def _show_part(self) -> None:
        part, draft = self._part, self._draft
        if part is None or draft.fault:
            self._form.setWidget(label())
            if section := self.tree.currentItem():
                section.setExpanded(True)
        else:
            self.fields = Fields(part, theme_settings(draft.base) | draft.changes, self._change, self.problem.say)
            self._form.setWidget(self.fields)
            needed = self.fields.minimumSizeHint().width() + self._form.verticalScrollBar().sizeHint().width()
            self._form.setMinimumWidth(max(needed, self._form.minimumWidth()))
        self._show_state()

    def _show_state(self) -> None:
        draft, part = self._draft, self._part
        self.reset.setEnabled(part is not None and not draft.changes.keys().isdisjoint(part.fields))
        self.title.setEnabled(bool(draft.changes) or (self.delete.isEnabled() and not draft.fault))
        self.use.setEnabled(not draft.fault)
        self.problem.say(draft.fault)

    def _change(self, place: Place, value: Setting) -> None:
        self._draft.changes[place] = value
        if value == theme_settings(self._draft.base)[place]:
            del self._draft.changes[place]
        self._show_state()
        self._pause.start()

    def _reset(self) -> None:
        if self._part:
            for place in self._part.fields:
                self._draft.changes.pop(place, None)
        self._show_part()
        self._repaint()

    def _repaint(self) -> None:
        self.preview.set_theme(self._draft.theme(self._name))
        self._show_samples()

    def _show_samples(self) -> None:
        """Only in the open sections, since each takes a moment."""
        tops = filter(None, map(self.tree.topLevelItem, range(self.tree.topLevelItemCount())))
        for top in tops:
            for item in (top, *map(top.child, range(top.childCount() if top.isExpanded() else 0))):
                if item and (number := item.data(0, _PART)) is not None:
                    part = self._parts[number]
                    if item.icon(0).isNull() or not self._part or self._part.key in ((), part.key):
                        item.setIcon(0, sample(part, self.preview.theme))

    def _use(self) -> None:
        self.use.setFocus()
        name, draft, title = self._name, self._draft, " ".join(self.title.text().split())
        try:
            if self.title.isEnabled() and (draft.changes != draft.kept or title.casefold() != name):
                if fault := theme_files.title_fault(title) or self._clash(title):
                    self.problem.say(fault)
                    self.title.setFocus()
                    return
                theme_files.write_theme(title, draft.base, draft.changes)
                name = title.casefold()
            self._apply(name)
        except FileError as error:
            self.problem.say(str(error))
        else:
            self.accept()

    def _clash(self, title: str) -> str | None:
        if title.casefold() != self._name and title.casefold() in theme_titles():
            return f'There is a theme called "{title}" already. Give this one another name.'
        return None

    def _apply(self, name: str) -> None:
        choose_theme(self._window.settings, name)
        for page in self._window.pages:
            for canvas in page.findChildren(Canvas):
                canvas.set_theme(screen_theme())
            page.update()

    def _delete(self) -> None:
        name, base = self._name, self._draft.base
        if confirm(self, f'Delete the theme "{self.themes.currentText()}"?', "This cannot be undone.", "Delete"):
            try:
                theme_files.delete_theme(name)
            except FileError as error:
                self.problem.say(str(error))
                return
            if self._window.settings.map_theme == name:
                self._apply(base)
            self._list_themes(base)
