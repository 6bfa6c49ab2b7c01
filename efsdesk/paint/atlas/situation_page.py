"""The situation map: one page for a moment, with the operations that led to it."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QRectF

from efsdesk.engine.chronicle import routes
from efsdesk.paint.atlas.backdrop import SharedBackdrop
from efsdesk.paint.atlas.campaign_map import COUNTER_HEX, FANNED_HEX, CampaignMap
from efsdesk.paint.atlas.panel import force_rows, head_rows, loss_rows, map_key, prose, section, story_key
from efsdesk.paint.atlas.score_plot import ScorePlot
from efsdesk.paint.atlas.sheet import Heading, Sheet, legibly, plan_sheet
from efsdesk.paint.output.options import Options
from efsdesk.paint.pages.margins import header_rows
from efsdesk.paint.pages.page import Document, Page, Paper
from efsdesk.paint.pages.parts import Part, Surface, draw_parts
from efsdesk.paint.pages.roster import roster_rows
from efsdesk.paint.pages.rows import Row, enlarged
from efsdesk.paint.subject import Subject

# In millimetres, the least width beside the map and the least height under it: with a key, and without one.
_PANEL, _SLIM_PANEL = (48.0, 44.0), (110.0, 24.0)
# So that the small print of its counters can be read.
_ROSTER_SCALE = 1.2


def situation_pages(subject: Subject, options: Options, moments: Sequence[int | None]) -> Document:
    """All are of one area. Each is laid out only when it is drawn, so that a long series needs no more memory."""
    show = options.show
    panel = _PANEL if "legend" in show else _SLIM_PANEL
    if show.isdisjoint({"legend", "title", "scale"}):
        panel = 0, 0
    sheet = plan_sheet(subject, options, action_of(subject, options, moments), panel)
    scene_at = partial(CampaignMap, subject, options, area=sheet.area, hex_size=sheet.hex_size)
    shared = SharedBackdrop(scene_at(moments[0])) if moments[1:] else None

    @lru_cache(maxsize=1)
    def parts_at(done: int | None) -> list[Part]:
        scene = scene_at(done)
        heading = heading_of(scene)
        rows = [] if sheet.panel.isEmpty() else _panel_rows(scene, sheet, heading)
        return [scene.filling(sheet.frame, shared), sheet.margins(heading, rows)]

    def draw(done: int | None, surface: Surface) -> None:
        draw_parts(surface, parts_at(done))

    pages = []
    for done in moments:
        label = subject.turn_title(subject.turn_at(done)) if shared else "Map"
        pages.append(Page(*sheet.paper, [partial(draw, done)], label))
        if options.stacks in ("fan", "roster"):
            pages += _roster_pages(scene_at(done), sheet.paper)
    document = document_of(subject, options.title or subject.title, sheet, pages)
    notes = _stack_notes(subject, options, sheet.hex_size, listed=len(pages) > len(moments))
    return document._replace(notes=(*document.notes, *notes))


def _roster_pages(scene: CampaignMap, paper: Paper) -> list[Page]:
    rows = enlarged(roster_rows(scene, scene.rostered(), paper.across / _ROSTER_SCALE), _ROSTER_SCALE)
    pages = paper.paginated(header_rows(scene, paper.across), rows, "Roster") if rows else []
    return [page._replace(parts=[partial(legibly, page.parts)]) for page in pages]


def _stack_notes(subject: Subject, options: Options, hex_size: float, listed: bool) -> list[str]:
    if subject.vocabulary.areas or "counters" not in options.show or "strengths" in options.show:
        return []
    advice = "Try a region, larger paper or a hex size."
    if options.stacks == "top" and hex_size < COUNTER_HEX:
        return [f"Counters this small could not be read, so the units are symbols. {advice}"]
    if options.stacks != "fan" or not listed:
        return []
    if hex_size < FANNED_HEX:
        return [f"Fanned counters this small could not be read, so they are listed in a roster. {advice}"]
    return ["Stacks with no room to fan out are listed in a roster."]


def document_of(subject: Subject, title: str, sheet: Sheet, pages: Sequence[Page]) -> Document:
    scale = "" if subject.vocabulary.areas else subject.gauge.told(sheet.hex_size)
    return Document(title, pages, sheet.hex_size, subject.picture_notes, scale)


def action_of(subject: Subject, options: Options, moments: Sequence[int | None]) -> QRectF:
    """What must be on the page. The action is the units, the objectives, and the ground that arrows may cross."""
    area, ends = QRectF(), dict.fromkeys((moments[0], moments[-1]))
    for done in ends:
        area |= subject.area(options, subject.snapshot(options, done).picture)
    if options.area != "action":
        return area
    spaces = {piece.space for done in ends for piece in subject.view(done).pieces.values() if piece.space is not None}
    spaces.update(subject.rules.holders(subject.view(moments[-1])))
    if options.since is not None or moments[1:]:
        first = subject.start_of(options.since) if options.since is not None else moments[0]
        played = subject.game.history[first : subject.game.done if moments[-1] is None else moments[-1]]
        for entry in played:
            spaces.update(*routes(entry).values())
    return subject.around(spaces, 1.5) & area if spaces else area


def heading_of(scene: CampaignMap) -> Heading:
    subject, story = scene.subject, scene.story
    if "title" not in scene.options.show:
        return Heading("", ())
    date = subject.date_at(scene.done)
    since = f"and operations since {story.since}" if story.has_past and story.since != date else ""
    when = " · ".join(part for part in scene.snapshot.when.split(" · ") if part != date)
    lines = (f"Situation, {date}", since, when, scene.snapshot.scores)
    return Heading(scene.title, tuple(filter(None, lines)))


def _panel_rows(scene: CampaignMap, sheet: Sheet, heading: Heading) -> list[Row]:
    """The title and the key; then, as far as each fits whole, what else there is to tell."""
    subject, story, width = scene.subject, scene.story, sheet.columns[0].width()
    rows = head_rows(subject, scene.options, sheet, heading)
    if "legend" not in scene.options.show:
        return rows
    rows += section("Key", [*story_key(scene, width), *map_key(scene, width)], width)

    def add(title: str, *choices: list[Row]) -> None:
        """The first that fits."""
        sections = (section(title, choice, width) for choice in choices)
        rows.extend(next((more for more in sections if not sheet.flow([*rows, *more])[1]), []))

    if story.has_past:
        add("Losses", loss_rows(subject, story.span, scene.theme, width))
    if story.span.stop and subject.rules.score(subject.view(scene.done)):
        add("Score", [ScorePlot(subject, story.span.stop, scene.theme).row(width)])
    add("Forces on the map", *force_rows(scene, width))
    if scene.options.area != "region":
        add("The scenario", prose([subject.setup.summary], width))
    return rows
