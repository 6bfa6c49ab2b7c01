"""What a player may do now. The window, the command line and the computer all work from these."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from msgspec import Struct

from efsdesk.board import Border, Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.display import Face, Overlay, Tone
from efsdesk.engine.worksheet import Worksheet


class Target(Struct, frozen=True):
    """A lit space, and the action that a drop or a click there submits.

    `label` is drawn in the space (MPs left). `style` is move, stop (the move ends there), strategic, rail, air,
    overrun, site, ready (a site finished at once), attack or retreat. Where `facings` has more than one entry the
    player also picks a border, keyed by the space across it; `action` is then just one of them. With `border`
    that border is lit instead of the space, which lies across it.
    """

    action: Action
    label: str = ""
    style: str = "site"
    cost: Fraction | None = None
    path: tuple[Space, ...] = ()
    facings: Mapping[Space, Action] = {}
    border: Border | None = None


class Tip(Struct, frozen=True):
    """What to say over a lit space. `warnings` are what the player may regret; `rules` changed the cost."""

    title: str
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    worksheet: Worksheet | None = None


class Targets:
    """A choice of spaces. `hint` says what a click does; `overlay` is shown meanwhile.

    `confirm`, if set, is a warning that the player must accept before any of the actions is submitted.
    """

    hint: str = ""
    confirm: str = ""
    overlay: Overlay = Overlay()

    @property
    def lit(self) -> Mapping[Space, Target]:
        raise NotImplementedError

    def refusal(self, space: Space) -> Refusal:
        """Why a space that is not lit is not."""
        raise NotImplementedError

    def tip(self, space: Space) -> Tip:
        return Tip(self.hint)

    def via(self, waypoints: Sequence[Space]) -> "Targets":
        """The same choice for a move that passes through these lit spaces first."""
        return self

    def actions(self) -> Iterator[Action]:
        for target in self.lit.values():
            yield from target.facings.values() if target.facings else (target.action,)


class Sites(Targets):
    """Spaces lit by asking one question of each candidate, so that the light and the reason agree."""

    def __init__(
        self,
        hint: str,
        candidates: Iterable[Space],
        judge: Callable[[Space], Target | Refusal],
        tip: Callable[[Space], Tip] | None = None,
    ) -> None:
        self.hint = hint
        self._candidates = candidates
        self._judge = judge
        self._tip = tip

    @cached_property
    def lit(self) -> Mapping[Space, Target]:
        verdicts = ((space, self._judge(space)) for space in sorted(set(self._candidates)))
        return {space: verdict for space, verdict in verdicts if isinstance(verdict, Target)}

    def refusal(self, space: Space) -> Refusal:
        verdict = self._judge(space)
        return verdict if isinstance(verdict, Refusal) else Refusal("That cannot be chosen now")

    def tip(self, space: Space) -> Tip:
        return self._tip(space) if self._tip else Tip(self.hint)


@dataclass(frozen=True)
class Tally:
    """How many of something the player has taken so far. Its offer takes one more.

    `change` makes the action that takes so many more, or if negative gives them back, up to `most` in all.
    """

    face: Face
    count: int
    most: int
    change: Callable[[int], Action] = field(compare=False)


class Offer(Struct, frozen=True):
    """A button or menu entry. It submits `action`, or lets the player pick from `targets` on the map.

    With a `refusal` it is greyed. A `warning` must be accepted first. Offers of one `group` stand together under
    that heading; `checked` makes a switch. With `piece` it shows that counter, and clicking the counter on the map
    takes the offer. Roles: `main` moves the game on (End phase, Roll); `override` overrules the referee; `setting`
    is a standing choice. `die` is the number of sides of a die that it rolls, which the player may type instead.
    """

    label: str
    action: Action | None = None
    targets: Targets | None = None
    refusal: Refusal | None = None
    warning: str = ""
    detail: str = ""
    group: str = ""
    checked: bool | None = None
    piece: str = ""
    role: Literal["choice", "main", "override", "setting"] = "choice"
    die: int = 0
    tally: Tally | None = None


class Reminder(Struct, frozen=True):
    """A line of the phase's list. A click shows `space`."""

    text: str
    space: Space | None = None
    tone: Tone = "warning"


class Prompt(Struct, frozen=True):
    """The pending decision. `targets` can be clicked with nothing selected.

    `waiting` are the pieces that can still be picked up or given an order, `focus` is where to look,
    `in_view` must all be in sight to answer, and `hints` teach the game. `opens_turn` comes before the turn's phases.
    """

    side: str
    title: str
    text: str
    offers: tuple[Offer, ...] = ()
    targets: Targets | None = None
    worksheet: Worksheet | None = None
    reminders: tuple[Reminder, ...] = ()
    hints: tuple[Reminder, ...] = ()
    waiting: tuple[str, ...] = ()
    focus: Space | None = None
    in_view: tuple[Space, ...] = ()
    overlay: Overlay = Overlay()
    opens_turn: bool = False

    @property
    def lit(self) -> Mapping[Space, Target]:
        """The spaces that can be clicked with nothing selected."""
        return self.targets.lit if self.targets else {}

    def actions(self) -> Iterator[Action]:
        """Every legal answer that needs no piece to be picked up."""
        for offer in self.offers:
            if offer.refusal is None:
                if offer.action is not None:
                    yield offer.action
                if offer.targets is not None:
                    yield from offer.targets.actions()
        if self.targets is not None:
            yield from self.targets.actions()
