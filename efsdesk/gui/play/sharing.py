"""One step to share a view. It is drawn afresh as an onlooker sees it, since the screen may show a side's secrets."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QToolTip

from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play.board.shadings import Shadings
from efsdesk.gui.play.session import Session
from efsdesk.gui.settings import Settings
from efsdesk.paint.pens import sides
from efsdesk.paint.situation.strengths import MARK_SCALE


def share_command(canvas: Canvas, session: Session, shadings: Shadings, settings: Settings) -> Command:
    def copy() -> None:
        QToolTip.showText(canvas.mapToGlobal(canvas.rect().center()), _copied(canvas, session, shadings, settings))

    help = "A picture for a forum or a message, without anything that is secret"
    return Command("Edit", "Copy the view with a caption", copy, ("Ctrl+Shift+C",), help, section=2)


def _copied(canvas: Canvas, session: Session, shadings: Shadings, settings: Settings) -> str:
    """Returns what to tell the player."""
    # The pages are slow to load, and most games never need them.
    from efsdesk.paint.output.options import MM_PER_INCH, ExportError, Options
    from efsdesk.paint.output.png import page_image
    from efsdesk.paint.pages.captioned_view import captioned_view
    from efsdesk.paint.pages.scene import PIXEL, Scene
    from efsdesk.paint.subject import Subject

    show = {"counters", "numbers", "names", "notes", *LAYERS, *(name for name, _ in shadings.switched_on)}
    show -= set(settings.hidden_layers)
    if canvas.zoom >= MARK_SCALE:
        show.discard("strengths")
    if settings.trails:
        show.add("trails")
    shaded = {side for _, side in shadings.switched_on if side}
    options = Options(
        area="region",
        region=sides(canvas.printed_view()),
        show=frozenset(show),
        side=shaded.pop() if len(shaded) == 1 else "",
        stacks="top",
        theme=canvas.theme.name,
    )
    try:
        page, caption = captioned_view(Scene(Subject(session.shown), options, None), canvas.zoom)
    except ExportError:
        return "Nothing was copied: too little of the map is in view."
    image, data = page_image(page, MM_PER_INCH / PIXEL * canvas.devicePixelRatioF()), QMimeData()
    data.setImageData(image)
    data.setText(caption)
    QGuiApplication.clipboard().setMimeData(data)
    return f"Copied with its caption: {image.width():,} × {image.height():,} pixels."
