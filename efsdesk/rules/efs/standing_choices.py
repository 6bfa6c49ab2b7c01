"""The standing choices that EFS adds to the kit's."""

from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import SOVIET
from efsdesk.rules.hexwar.standing_choices import ASK, RESULTS, Topic

AIR = Topic("air", "close air support", {"none": "No air", "spread": "Over my attacks", ASK: "Ask"}, insists=True)
TOPICS = (
    Topic("order", "orders", {"none": "No order", ASK: "Ask"}, insists=True),
    AIR,
    Topic("artillery", "artillery", {"best": "Best artillery", "none": "None", ASK: "Ask"}),
    Topic("supply", "Attack Supply", {"nearest": "Nearest supply", "none": "None"}),
    *RESULTS,
    Topic("interdiction", "interdiction", {ASK: "Ask", "none": "Never fly"}),
    Topic("disband", "disbanding HQs", {ASK: "Ask", "none": "Never"}, (SOVIET,)),
)
_BY_NAME = {topic.name: topic for topic in TOPICS}


def standing_choice(now: Situation, side: str, topic: str) -> str:
    return _BY_NAME[topic].of(now, side)
