"""The window's colours. It is always light, like the printed map, whatever the desktop's theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from efsdesk.paint.lettering.fonts import FAMILY, load_fonts

PANEL = "#f7f5f0"
CARD = "#ffffff"
RULE = "#d9d4c7"
INK = "#1f2226"
MUTED = "#66645d"
GREYED = "#94918a"
ACCENT = "#1f6cb5"
ACCENT_PALE = "#e3eefa"
TABLE = "#8d887b"
DARK = "#2b2e33"
QUIET_LINK, QUIET_ON_DARK = "#56718f", "#9fb4cc"
TONES = {"plain": INK, "good": "#2b6e35", "warning": "#8a5a00", "bad": "#b3261e"}

# A widget takes one of these looks by `setProperty("look", ...)`.
_SHEET = f"""
QToolTip {{ background: {DARK}; color: white; border: 0; padding: 5px; }}
QMenuBar {{ background: {PANEL}; border-bottom: 1px solid {RULE}; }}
QMenuBar::item:selected {{ background: {ACCENT_PALE}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {RULE}; }}
QTabBar::tab {{ color: {MUTED}; padding: 5px 10px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {INK}; border-color: {ACCENT}; }}
QScrollBar:vertical {{ background: transparent; width: 9px; }}
QScrollBar::handle:vertical {{ background: #bdb7a8; border-radius: 3px; min-height: 24px; margin: 1px; }}
QScrollBar:horizontal {{ background: transparent; height: 9px; }}
QScrollBar::handle:horizontal {{ background: #bdb7a8; border-radius: 3px; min-width: 24px; margin: 1px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSplitter::handle {{ background: {RULE}; }}
QPushButton {{ background: {CARD}; border: 1px solid #c4beae; border-radius: 5px; padding: 5px 12px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {ACCENT}; }}
QPushButton:pressed, QPushButton:checked {{ background: {ACCENT_PALE}; border-color: {ACCENT}; }}
QPushButton:disabled {{ background: {PANEL}; color: {GREYED}; border-color: {RULE}; }}
QPushButton[look="main"] {{ background: {ACCENT}; color: white; font-weight: bold; border-color: {ACCENT};
    padding: 6px 22px; }}
QPushButton[look="main"]:hover, QPushButton[look="main"]:focus {{ background: #185892; }}
QPushButton[look="main"]:disabled {{ background: #dedad0; color: {MUTED}; border-color: {RULE}; }}
QPushButton[look="quiet"] {{ background: transparent; border: 0; color: {ACCENT}; padding: 2px 4px; }}
QPushButton[look="fold"] {{ background: transparent; border: 0; font-weight: bold; text-align: left; padding: 2px 0; }}
QPushButton[look="quiet"]:focus, QPushButton[look="fold"]:focus {{ text-decoration: underline; }}
QLabel[look="banner"] {{ font-size: 34px; font-weight: bold; }}
QLabel[look="headline"] {{ font-size: 24px; font-weight: bold; }}
QLabel[look="title"] {{ font-size: 16px; font-weight: bold; }}
QLabel[look="heading"] {{ font-weight: bold; }}
QLabel[look="muted"] {{ color: {MUTED}; font-size: 13px; }}
QLabel[look="side"] {{ background: {DARK}; color: white; font-weight: bold; border-radius: 4px; padding: 3px 8px; }}
QLabel[look="phase"] {{ color: {MUTED}; padding: 4px 6px; }}
QLabel[look="current"] {{ background: {ACCENT}; color: white; font-weight: bold; border-radius: 5px;
    padding: 4px 10px; }}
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
QFrame[look="question"] {{ background: #fff6dc; border: 2px solid #c9961a; border-radius: 8px; }}
QFrame[look="note"] {{ background: #fff6dc; border: 1px solid #ecd28a; border-radius: 6px; }}
QFrame[look="hint"] {{ background: #eaf3e6; border: 1px solid #b9d3ae; border-radius: 6px; }}
"""


def font(pixels: int, bold: bool = False) -> QFont:
    chosen = QFont(FAMILY)
    chosen.setPixelSize(pixels)
    chosen.setBold(bold)
    return chosen


def apply_style(app: QApplication) -> None:
    if app.styleSheet() == _SHEET:
        return
    load_fonts()
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Light)
    app.setPalette(_palette())
    app.setFont(font(14))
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
        role.HighlightedText: CARD,
        role.Link: ACCENT,
        role.LinkVisited: ACCENT,
        role.PlaceholderText: GREYED,
        role.ToolTipBase: DARK,
        role.ToolTipText: CARD,
    }
    for name, colour in colours.items():
        palette.setColor(name, QColor(colour))
    for name in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, name, QColor(GREYED))
    return palette
