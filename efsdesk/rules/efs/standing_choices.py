"""Each side's standing choices, which spare a solo player the same question in every combat."""

from typing import NamedTuple

from efsdesk.engine import overrides
from efsdesk.engine.prompts import Offer
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import SIDES, SOVIET

ASK = "ask"


class Topic(NamedTuple):
    """The first of `answers` is the default."""

    title: str
    answers: dict[str, str]
    sides: tuple[str, ...] = SIDES


TOPICS = {
    "order": Topic("orders", {"none": "No order", ASK: "Ask"}),
    "air": Topic("close air support", {"none": "No air", ASK: "Ask"}),
    "artillery": Topic("artillery", {"best": "Best artillery", "none": "None", ASK: "Ask"}),
    "supply": Topic("Attack Supply", {"nearest": "Nearest supply", "none": "None"}),
    "interdiction": Topic("interdiction", {ASK: "Ask", "none": "Never fly"}),
    "disband": Topic("disbanding HQs", {ASK: "Ask", "none": "Never"}, (SOVIET,)),
}


def standing(now: Situation, side: str, topic: str) -> str:
    return now.word(_track(side, topic)) or next(iter(TOPICS[topic].answers))


def offers(now: Situation) -> list[Offer]:
    return [
        Offer(
            label,
            overrides.Choose(_track(side, name), answer),
            group=f"{side.capitalize()} {topic.title}",
            checked=standing(now, side, name) == answer,
            role="setting",
        )
        for side in SIDES
        for name, topic in TOPICS.items()
        if side in topic.sides
        for answer, label in topic.answers.items()
    ]


def _track(side: str, topic: str) -> str:
    return f"standing.{side}.{topic}"
