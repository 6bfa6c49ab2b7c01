"""In a page that scrolls, the wheel scrolls the page and changes no field that passes under the pointer."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QScrollArea, QSlider, QWidget

_GUARDED = "passesWheel"


class _WheelPasser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()
        return True


def pass_wheel_on(field: QWidget) -> None:
    if field.property(_GUARDED):
        return
    field.setProperty(_GUARDED, True)
    field.installEventFilter(_WheelPasser(field))
    if field.focusPolicy() == Qt.FocusPolicy.WheelFocus:
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


class ScrollingPage(QScrollArea):
    """It looks for fields whenever its content is laid out, so those that are added later are covered."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A scroll area is already the event filter of its content.
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest):
            for kind in (QComboBox, QAbstractSpinBox, QSlider):
                for field in watched.findChildren(kind):
                    pass_wheel_on(field)
        return super().eventFilter(watched, event)
