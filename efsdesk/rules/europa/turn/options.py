"""The optional rules, their presets, and the question that opens a game."""

from typing import NamedTuple

import msgspec

from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Confirm
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.record_shapes import Record
from efsdesk.engine.steps import Decision
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.setup import Options
from efsdesk.rules.europa.situation import Play, Situation


class Option(NamedTuple):
    title: str
    rule: str


OPTIONS = {
    "engineer-self-support": Option("Engineers support themselves in cities and forts", "EUE-9"),
    "road-upgrades": Option("Roads can be upgraded to track", "EUR-6"),
    "rail-through-zoc": Option("Trains pass a ZOC where a friend stays", "EU-RAI-4"),
    "rail-city-losses": Option("Lost cities cost Allied rail capacity", "EU-RAI-1"),
    "port-demolition": Option("Germans can demolish ports", "EUP-1"),
    "rail-investment": Option("Resource points buy rail capacity", "EU-RAI-1"),
    "punitive-engineers": Option("Punitive units are construction engineers", "EUO-1"),
    "punitive-double": Option("Punitive builders count double", "EUO-2"),
    "bridge-demolition": Option("Bridges can be demolished", "EU-DMG-1"),
}
_EAST = frozenset({"engineer-self-support", "road-upgrades", "rail-city-losses"})
PRESETS = {
    "fire-in-the-east": ("Fire in the East", _EAST),
    "scorched-earth": ("Scorched Earth", _EAST | {"rail-through-zoc"}),
    "second-front": ("Second Front", frozenset({"port-demolition", "rail-investment"})),
}
_OWN = "scenario"


def chosen_in(options: Record) -> frozenset[str]:
    return frozenset(name for name, chosen in msgspec.to_builtins(options).items() if chosen)


def in_force(now: Situation) -> frozenset[str]:
    return frozenset(filter(now.option, OPTIONS))


def as_record(now: Situation) -> Options:
    return msgspec.convert(dict.fromkeys(in_force(now), True), Options)


def switch_to(play: Play, names: frozenset[str]) -> None:
    for name in OPTIONS:
        play.set(terms.OPTION + name, terms.YES if name in names else None)


def _presets(now: Situation) -> dict[str, tuple[str, frozenset[str]]]:
    return {_OWN: ("This scenario", chosen_in(now.setup.options)), **PRESETS}


class UsePreset(Action, frozen=True):
    name: str


class SwitchOption(Action, frozen=True):
    name: str


class ChooseOptions(Decision[Situation], frozen=True, kw_only=True, tag="options"):
    def prompt(self, position: Situation) -> Prompt:
        chosen = in_force(position)
        presets = [
            Offer(title, UsePreset(name), group="Presets", checked=names == chosen)
            for name, (title, names) in _presets(position).items()
        ]
        switches = [
            Offer(f"{title} ({rule})", SwitchOption(name), group="Options", checked=name in chosen)
            for name, (title, rule) in OPTIONS.items()
        ]
        begin = Offer("Begin", Confirm(), role="main")
        text = "Keep the scenario's optional rules, or change them in the panel."
        army = next((piece.space for piece in position.placed(self.side)), None)
        return Prompt(self.side, "Options", text, offers=(*presets, *switches, begin), focus=army)

    def answer(self, draft: Play, action: Action) -> None:
        chosen = in_force(draft.now)
        if not isinstance(action, UsePreset | SwitchOption):
            titles = [option.title for name, option in OPTIONS.items() if name in chosen]
            draft.log(f"Options: {'; '.join(titles) or 'none'}")
            return
        draft.then(self)
        if isinstance(action, UsePreset):
            switch_to(draft, _presets(draft.now)[action.name][1])
        elif action.name == "punitive-double" and action.name not in chosen:
            switch_to(draft, chosen | {"punitive-engineers", action.name})
        elif action.name == "punitive-engineers" and action.name in chosen:
            switch_to(draft, chosen - {"punitive-double", action.name})
        else:
            switch_to(draft, chosen ^ {action.name})
