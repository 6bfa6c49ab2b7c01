"""The menus and keys of the computer and the timeline."""

from functools import partial

from efsdesk.gui.commands import Command
from efsdesk.gui.play.seats import holds, offered
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.adviser import Adviser
from efsdesk.gui.play.solo.paces import PACES
from efsdesk.gui.play.solo.pilot import Pilot
from efsdesk.gui.play.solo.timeline import SPANS, Timeline


def computer_commands(session: Session, pilot: Pilot, adviser: Adviser) -> list[Command]:
    def its_turn() -> bool:
        return session.computer_decides

    def at_speed(speed: str) -> bool:
        return pilot.pace is PACES[speed]

    command = partial(Command, "Computer")
    return [
        command("Suggest", adviser.suggest, ("S",), "What it would do in your place", 0, lambda: adviser.can_suggest),
        command("Stop or resume", lambda: pilot.resume() if pilot.stopped else pilot.stop(), ("P",), "", 1, its_turn),
        command("Skip", pilot.skip, ("K",), "Play the rest of its turn with no animation", 1, its_turn),
        command("Take over", pilot.take_over, (), "Play its side yourself", 1, its_turn),
        *(
            Command(
                "Computer/Speed", pace.title, partial(pilot.set_speed, key), section=1, checked=partial(at_speed, key)
            )
            for key, pace in PACES.items()
        ),
        *(
            Command(
                f"Computer/{name.replace('/', ' ')} played by",
                title,
                partial(session.seat, role, seat),
                section=2,
                checked=partial(holds, session.game, role, seat),
            )
            for role, name in {**session.rules.vocabulary.sides, **session.game.roles}.items()
            for seat, title in offered(session.rules).items()
        ),
    ]


def timeline_commands(session: Session, timeline: Timeline) -> list[Command]:
    command = partial(Command, "Timeline")

    def in_the_past() -> bool:
        return session.past is not None

    return [
        command("Show the timeline", timeline.toggle, ("Ctrl+T",), checked=lambda: not timeline.isHidden()),
        *(
            command(f"{word} {span}", partial(timeline.step, way, span), (f"{held}{key}",), section=1, repeats=True)
            for span, held in zip(SPANS, ("", "Shift+", "Ctrl+"), strict=True)
            for word, way, key in (("Previous", -1, "PgUp"), ("Next", 1, "PgDown"))
        ),
        command("Back to now", session.return_to_now, ("End",), section=2, enabled=in_the_past),
        command("Play from here", session.play_from_here, (), "Undo or redo to this moment", 2, in_the_past),
        command("Bookmark or note…", timeline.edit_note, ("Ctrl+D",), section=3),
        command("Branch from here…", timeline.branch, (), "Save a new game that starts from this moment", 3),
    ]
