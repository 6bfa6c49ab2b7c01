"""The menu entries and keys of the turn track and the logistics overlays."""

from collections.abc import Callable

from efsdesk.gui.commands import Command
from efsdesk.gui.play.logistics.turn_strip import TurnStrip
from efsdesk.gui.play.session import Session

_LAYERS = ("attack-supply", "railhead")


def logistics_commands(
    session: Session, turns: TurnStrip, is_on: Callable[[str, str], bool], toggle: Callable[[str, str], None]
) -> list[Command]:
    words = session.rules.vocabulary
    layers = [name for name in _LAYERS if name in words.overlays]

    def shown() -> list[tuple[str, str]]:
        return [(name, side) for name in layers for side in words.sides if is_on(name, side)]

    def toggle_layers() -> None:
        side = session.prompt.side if session.prompt.side in words.sides else next(iter(words.sides))
        for layer in shown() or [(name, side) for name in layers]:
            toggle(*layer)

    found = []
    if layers:
        tip = f"{' and '.join(words.overlays[name] for name in layers)}, for the side to play"
        found.append(Command("View", "Logistics", toggle_layers, ("Shift+L",), tip, 1, checked=lambda: bool(shown())))
    if not words.areas:
        tip = "Weather odds, arrivals, withdrawals and the score needed"
        found.append(Command("View", "Turn track", turns.toggle, ("Y",), tip, 1, checked=turns.isVisible))
    return found
