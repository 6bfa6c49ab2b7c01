"""The Orders menu, and the same orders in the right-click menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from efsdesk.engine.planning.orders import delegated
from efsdesk.gui.commands import Command
from efsdesk.gui.play.orders import words
from efsdesk.gui.play.orders.delegation import Delegation
from efsdesk.gui.play.orders.headquarters import Headquarters
from efsdesk.gui.play.solo.deputies import Deputies
from efsdesk.gui.widgets import entry, submenu

GESTURES = [
    ("Shift+drag a counter", "Send its whole corps or army. Ctrl+drag sends its division"),
    ("Drag a stack beyond its reach", "March there over several turns"),
]


def order_commands(hq: Headquarters, delegation: Delegation, deputies: Deputies) -> list[Command]:
    if hq.session.rules.vocabulary.areas:
        return []
    command = partial(Command, "Orders")
    return [
        command("Pick up the formation", hq.pick_up_formation, ("F",), "The unit's division. Again for its corps", 1),
        command("March to…", hq.pick_up_to_march, ("Shift+M",), "To a hex any number of turns away", 1),
        command("Hold", hq.hold, ("Shift+H",), "Stay there, and be skipped by Next unit. Again to release", 1),
        command("Follow the front", hq.follow, ("Shift+F",), "Keep close behind its corps, turn after turn", 1),
        command("Cancel the order", hq.cancel, ("X",), section=1),
        command("Carry out standing orders", hq.march_on, ("Shift+O",), "Those who can still move go on now", 2),
        *(
            Command("Orders/Give to the computer", told.title, partial(delegation.give, kind), (told.key,), section=2)
            for kind, told in words.MISSIONS.items()
        ),
        command("Give the computer all others", delegation.give_the_rest, (), "Every formation with no order", 2),
        command("Let the computer's formations act", deputies.send, ("Shift+D",), "Now, not as the phase ends", 2),
        command("Take over for this turn", delegation.take_over, ("Shift+X",), "Units given to the computer", 2),
        command("Turn the stack over", hq.restack, ("C",), "Its top counter goes to the bottom", 3),
    ]


def fill_menu(hq: Headquarters, delegation: Delegation, menu: QMenu) -> None:
    session, chosen = hq.session, hq.chosen
    if not chosen or hq.staff is None:
        return
    menu.addSeparator()
    standing = dict.fromkeys(words.in_full(session, hq.orders[id]) for id in chosen if id in hq.orders)
    for text in standing:
        entry(menu, text, lambda: None).setEnabled(False)
    for formation in hq.chosen_formations():
        entry(menu, f"Send {formation.name}…", partial(hq.pick_up, formation.name, formation.units))
    entry(menu, "March to…", hq.pick_up_to_march)
    entry(menu, "Hold", hq.hold, all(map(hq.holds, chosen)))
    entry(menu, "Follow the front", hq.follow)
    if standing:
        entry(menu, "Cancel the order", hq.cancel)
    if len(stack := session.stack_at(hq.hand.space)) > 1:
        on_top = submenu(menu, "Put on top")
        for counter in stack[1:]:
            entry(on_top, counter.name, partial(hq.restack, counter.id))
    for formation in hq.chosen_formations():
        missions = submenu(menu, f"Give {formation.name} to the computer")
        for mission, told in words.MISSIONS.items():
            entry(missions, told.title, partial(delegation.give, mission, formation))
    if any(id in delegated(session.seen) for id in chosen):
        entry(menu, "Take over for this turn", delegation.take_over)
