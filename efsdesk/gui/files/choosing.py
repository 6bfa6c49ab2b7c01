"""Asking which file to open, and where to write one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from efsdesk.formats.disk import portable_name
from efsdesk.gui.settings import Settings


def ask_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def ask_where(
    parent: QWidget, title: str, folder: Path, name: str, kinds: Mapping[str, str], also: Sequence[str] = ()
) -> Path | None:
    """`kinds` gives the ending for each title. A name that has none of those endings, nor one of `also`, gets one."""
    filters = {f"{kind} (*{Path(f'name{ending}').suffix})": ending for kind, ending in kinds.items()}
    first = next(iter(filters.values()))
    dialog = QFileDialog(parent, title, str(folder), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog knows neither the final name nor whether anything would be lost, so `cleared` asks instead.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(portable_name(name.replace(":", "")) + first)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    ending = filters.get(dialog.selectedNameFilter(), first)
    dialog.deleteLater()
    if path is None or path.name.lower().endswith((*kinds.values(), *also)):
        return path
    return path.with_name(path.name.removesuffix(ending.rpartition(".")[0]) + ending)


def ask_for_file(parent: QWidget, settings: Settings, title: str, name: str, kind: str, suffix: str) -> Path | None:
    path = ask_where(parent, title, settings.last_folder, name, {kind: suffix})
    if path:
        settings.remember_folder(path)
    return path
