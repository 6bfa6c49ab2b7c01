"""The window's colours and font, light or dark as `appearance` has settled. The map has its own `inks`."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from efsdesk.gui import inks
from efsdesk.gui.preferences.appearance import BODY, appearance
from efsdesk.paint.lettering.fonts import load_fonts


def shade(light: str, dark: str) -> str:
    return dark if appearance.dark else light


def text_size(pixels: int) -> int:
    """A size that suits the bundled font, for the font in use."""
    return round(pixels * appearance.body / BODY)


PANEL = shade("#f7f5f0", "#26282c")
CARD = shade(inks.CARD, "#33363b")
RULE = shade("#d9d4c7", "#474b52")
EDGE = shade("#c4beae", "#60656e")
INK = shade(inks.INK, "#ebe9e4")
MUTED = shade(inks.MUTED, "#b1afa8")
GREYED = shade("#94918a", "#85878b")
ACCENT = shade(inks.ACCENT, "#7db7f0")
ACCENT_PALE = shade("#e3eefa", "#2b435c")
ON_ACCENT = shade("#ffffff", "#10202f")
SELECTED = shade("#cfe2f7", "#34557a")
TABLE = shade("#8d887b", "#17181a")
DARK = shade(inks.DARK, "#111214")
QUIET_LINK, QUIET_ON_DARK = shade("#56718f", "#9fb4cc"), "#9fb4cc"
TONES = {
    "plain": INK,
    "good": shade(inks.TONES["good"], "#86cf91"),
    "warning": shade(inks.TONES["warning"], "#eebb55"),
    "bad": shade(inks.TONES["bad"], "#ff9c93"),
}
_HANDLE, _NOTE = shade("#bdb7a8", "#666b74"), shade("#fff6dc", "#40381f")

# A widget takes one of these looks by `set_look`, and a label one of the tones by `say`.
_SHEET = f"""
QToolTip {{ background: {DARK}; color: white; border: 0; padding: 5px; }}
QMenuBar {{ background: {PANEL}; border-bottom: 1px solid {RULE}; }}
QMenuBar::item:selected {{ background: {ACCENT_PALE}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {RULE}; }}
QTabBar::tab {{ color: {MUTED}; padding: 5px 10px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {INK}; border-color: {ACCENT}; }}
QScrollBar:vertical {{ background: transparent; width: 9px; }}
QScrollBar::handle:vertical {{ background: {_HANDLE}; border-radius: 3px; min-height: 24px; margin: 1px; }}
QScrollBar:horizontal {{ background: transparent; height: 9px; }}
QScrollBar::handle:horizontal {{ background: {_HANDLE}; border-radius: 3px; min-width: 24px; margin: 1px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSplitter::handle {{ background: {RULE}; }}
QPushButton {{ background: {CARD}; border: 1px solid {EDGE}; border-radius: 5px; padding: 5px 12px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {ACCENT}; }}
QPushButton:pressed, QPushButton:checked {{ background: {ACCENT_PALE}; border-color: {ACCENT}; }}
QPushButton:disabled {{ background: {PANEL}; color: {GREYED}; border-color: {RULE}; }}
QPushButton[look="main"] {{ background: {ACCENT}; color: {ON_ACCENT}; font-weight: bold; border-color: {ACCENT};
    padding: 6px 22px; }}
QPushButton[look="main"]:hover, QPushButton[look="main"]:focus {{ background: {shade("#185892", "#a3cdf5")}; }}
QPushButton[look="main"]:disabled {{ background: {shade("#dedad0", "#3b3e44")}; color: {MUTED}; border-color: {RULE}; }}
QPushButton[look="quiet"] {{ background: transparent; border: 0; color: {ACCENT}; padding: 2px 4px; }}
QPushButton[look="small"] {{ padding: 1px 7px; font-size: {text_size(13)}px; }}
QPushButton[look="small"]:checked {{ font-weight: bold; }}
QPushButton[look="fold"] {{ background: transparent; border: 0; font-weight: bold; text-align: left; padding: 2px 0; }}
QPushButton[look="quiet"]:focus, QPushButton[look="fold"]:focus {{ text-decoration: underline; }}
QLabel[look="banner"] {{ font-size: {text_size(34)}px; font-weight: bold; }}
QLabel[look="headline"] {{ font-size: {text_size(24)}px; font-weight: bold; }}
QLabel[look="title"] {{ font-size: {text_size(16)}px; font-weight: bold; }}
QLabel[look="heading"] {{ font-weight: bold; }}
QLabel[look="muted"] {{ color: {MUTED}; font-size: {text_size(13)}px; }}
QLabel[look="side"] {{ background: {DARK}; color: white; font-weight: bold; border-radius: 4px; padding: 3px 8px; }}
QLabel[look="phase"] {{ color: {MUTED}; padding: 4px 6px; }}
QLabel[look="current"] {{ background: {ACCENT}; color: {ON_ACCENT}; font-weight: bold; border-radius: 5px;
    padding: 4px 10px; }}
QLabel[look="cell"], QLabel[look="bold-cell"] {{ font-size: {text_size(13)}px; }}
QLabel[look="bold-cell"] {{ font-weight: bold; }}
QLabel[tone="muted"] {{ color: {MUTED}; }}
QLabel[tone="link"] {{ color: {ACCENT}; }}
QLabel[tone="good"] {{ color: {TONES["good"]}; }}
QLabel[tone="warning"] {{ color: {TONES["warning"]}; }}
QLabel[tone="bad"] {{ color: {TONES["bad"]}; }}
QFrame[look="bar"] {{ background: {PANEL}; border-bottom: 1px solid {RULE}; }}
QFrame[look="status-bar"] {{ background: {PANEL}; border-top: 1px solid {RULE}; }}
QFrame[look="card"] {{ background: {CARD}; border: 1px solid {RULE}; border-radius: 6px; }}
QFrame[look="choice"] {{ background: {CARD}; border: 1px solid {RULE}; border-radius: 6px; }}
QFrame[look="choice"]:hover, QFrame[look="choice"]:focus {{ border-color: {ACCENT}; }}
QFrame[look="chosen"] {{ background: {ACCENT_PALE}; border: 1px solid {ACCENT}; border-radius: 6px; }}
QFrame[look="chosen"]:focus {{ border-color: {INK}; }}
QFrame[look="chip"] {{ border: 1px solid transparent; border-radius: 6px; }}
QFrame[look="chip"]:hover, QFrame[look="chip"]:focus {{ border-color: {INK}; }}
QFrame[look="spent"] {{ border: 1px solid {RULE}; border-radius: 6px; }}
QFrame[look="map-card"] {{ background: {CARD}; border: 1px solid #6f6a5d; border-radius: 8px; }}
QFrame[look="question"] {{ background: {_NOTE}; border: 2px solid #c9961a; border-radius: 8px; }}
QFrame[look="note"] {{ background: {_NOTE}; border: 1px solid {shade("#ecd28a", "#77652c")}; border-radius: 6px; }}
QFrame[look="hint"] {{ background: {shade("#eaf3e6", "#28392a")};
    border: 1px solid {shade("#b9d3ae", "#4c6b4a")}; border-radius: 6px; }}
"""
if appearance.dark:
    # Qt would outline these in a darker shade still.
    _SHEET += f"""
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{ border: 1px solid {GREYED};
    background: {PANEL}; }}
QRadioButton::indicator:unchecked {{ border: 1px solid {GREYED}; border-radius: 6px; background: {PANEL}; }}
"""


def font(pixels: int, bold: bool = False) -> QFont:
    chosen = QFont(appearance.family)
    chosen.setPixelSize(text_size(pixels))
    chosen.setBold(bold)
    return chosen


def apply_style(app: QApplication) -> None:
    if app.styleSheet() == _SHEET:
        return
    load_fonts()
    app.styleHints().setColorScheme(Qt.ColorScheme.Dark if appearance.dark else Qt.ColorScheme.Light)
    app.setPalette(_palette())
    app.setFont(font(BODY))
    app.setStyleSheet(_SHEET)


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(PANEL), QColor(PANEL))
    texts = (role.WindowText, role.Text, role.ButtonText)
    colours = dict.fromkeys(texts, INK) | {
        role.Base: CARD,
        role.AlternateBase: PANEL,
        role.Highlight: ACCENT,
        role.Accent: ACCENT,
        role.HighlightedText: ON_ACCENT,
        role.Link: ACCENT,
        role.LinkVisited: ACCENT,
        role.PlaceholderText: GREYED,
        role.ToolTipBase: DARK,
        role.ToolTipText: "#ffffff",
    }
    for name, colour in colours.items():
        palette.setColor(name, QColor(colour))
    for name in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, name, QColor(GREYED))
    return palette
