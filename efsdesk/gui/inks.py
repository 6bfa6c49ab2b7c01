"""Colours for what is drawn on the map, which is light whatever the window's colours are."""

CARD = "#ffffff"
INK = "#1f2226"
MUTED = "#66645d"
ACCENT = "#1f6cb5"
DARK = "#2b2e33"
TONES = {"plain": INK, "good": "#2b6e35", "warning": "#8a5a00", "bad": "#b3261e"}
