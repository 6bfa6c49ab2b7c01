"""SEQ-5: the order of work in an Engineering phase."""

from efsdesk.engine.actions import Refusal, refuse
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import PHASE

CONVERTING, BUILDING, DEPLOYING = "converting rail", "placing strongpoints", "changing gun modes"
_ORDER = (CONVERTING, BUILDING, DEPLOYING)
_REACHED = PHASE + "work"


def out_of_order(now: Situation, side: str, work: str, rule: str) -> Refusal | None:
    """Why this kind of work cannot be done now. `rule` is the clause that puts it in the Engineering phase."""
    if not now.acting(side, "engineering"):
        return refuse("Only in its side's Engineering phase", rule)
    reached = now.number(_REACHED)
    if reached > _ORDER.index(work):
        return refuse(f"The time for {work} ended with {_ORDER[reached]}", "SEQ-5")
    return None


def note_work(play: Play, work: str) -> None:
    play.set(_REACHED, _ORDER.index(work))
