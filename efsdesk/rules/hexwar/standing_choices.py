"""Each side's standing choices, which spare a solo player the same question in every combat."""

from collections.abc import Mapping

from msgspec import Struct

from efsdesk.engine import overrides
from efsdesk.engine.actions import Action
from efsdesk.engine.prompts import Offer
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.rules.hexwar.position import HexPosition

ASK = "ask"


class Topic(Struct, frozen=True):
    """The first of `answers` is the default. With no `sides`, every side has it. The computer `insists` on `ASK`."""

    name: str
    title: str
    answers: Mapping[str, str]
    sides: tuple[str, ...] = ()
    insists: bool = False

    def of(self, now: HexPosition, side: str) -> str:
        return now.word(self._track(side)) or next(iter(self.answers))

    def offers(self, now: HexPosition, side: str) -> list[Offer]:
        if self.sides and side not in self.sides:
            return []
        return [
            Offer(
                label,
                overrides.Choose(self._track(side), answer),
                group=f"{side_title(now, side)} {self.title}",
                checked=self.of(now, side) == answer,
                role="setting",
            )
            for answer, label in self.answers.items()
        ]

    def attentive(self, now: HexPosition, side: str) -> list[Action]:
        return [overrides.Choose(self._track(side), ASK)] if self.insists and self.of(now, side) != ASK else []

    def _track(self, side: str) -> str:
        return f"standing.{side}.{self.name}"


LOSSES = Topic("losses", "losses", {ASK: "Ask", "least": "Cheapest"}, insists=True)
RETREATS = Topic("retreat", "retreats", {ASK: "Ask", "safest": "Safest hex"}, insists=True)
ADVANCES = Topic("advance", "advances", {ASK: "Ask", "all": "All that fit", "none": "Stay put"}, insists=True)
RESULTS = (LOSSES, RETREATS, ADVANCES)
