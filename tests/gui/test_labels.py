"""Remembered heights are those that Qt would work out."""

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLabel

from efsdesk.gui.labels import MeasuredLabel

TEXT = "<b>Two divisions</b> are out of supply, and will lose a step each unless the line is opened."
CHANGES = [
    lambda label: label.setText(TEXT),
    lambda label: label.setText(TEXT * 2),
    lambda label: label.setFont(QFont(label.font().family(), 21)),
    lambda label: label.setContentsMargins(30, 5, 0, 9),
    lambda label: label.setStyleSheet("font-size: 9px; padding: 7px"),
    lambda label: label.setMargin(12),
    lambda label: label.setMinimumHeight(300),
]


def measures(label):
    label.ensurePolished()
    return label.heightForWidth(120), label.heightForWidth(400)


def test_it_measures_like_a_plain_label_after_every_change(qapp):
    ours, plain = MeasuredLabel(), QLabel(wordWrap=True)
    for change in CHANGES:
        change(ours)
        change(plain)
        assert measures(ours) == measures(plain)
