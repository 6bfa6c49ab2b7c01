"""The victory conditions, and the account of the settings and scripts that the classic rules do not play."""

import re
from collections import Counter

from efsdesk.formats.importers.triplea import words
from efsdesk.formats.importers.triplea.game_file import GameFile, Table

# Switches that are read, that change no rule, or that only tune one which is reported by itself.
_QUIET = re.compile(
    r"notes|mapName|neutralCharge|.*Economic Victory|Use Triggers|Movement By Territory Restricted"
    r"|Super Sub .*|.*Heavy Bomber.*|Display .*",
    re.IGNORECASE,
)
# How the classic rules have each switch that is not off.
_CLASSIC = {
    "Choose AA Casualties": "true",
    "Naval Bombard Casualties Return Fire": "true",
    "Allied Air Dependents": "true",
    "maxFactoriesPerTerritory": "1",
}


def read_victory(game: GameFile) -> Table:
    on = words.is_on(game.properties.get("Economic Victory"))
    keys = {"axis-income": "Axis Economic Victory", "allies-income": "Allies Economic Victory"}
    return {key: game.number(game.properties.get(name), name, words.MOST) if on else 0 for key, name in keys.items()}


def report_rules(game: GameFile) -> None:
    switches = _ignored_switches(game.properties)
    if "Tech Development = true" in switches:
        switches.remove("Tech Development = true")
        game.unsupported.append("Weapons research is left out")
    if switches:
        game.unsupported.append(f"The classic rules are played instead of these settings: {', '.join(switches)}")
    sides = game.root.find("diceSides")
    if sides is not None and sides.get("value") != "6":
        game.unsupported.append(f"Dice have 6 sides, not {sides.get('value')}")
    plain = ("production", "capital", "originalFactory")
    extras, scripts = Counter[str](), Counter[str]()
    for (name, _), options in game.attached.items():
        if name == "territoryAttachment":
            extras.update(key for key, value in options.items() if key not in plain and words.is_on(value))
        elif name != "unitAttachment" and not name.startswith("canal") and any(map(words.is_on, options.values())):
            scripts[name.partition("Attachment")[0]] += 1
    game.report("Territories are played without", extras)
    game.report("The map's own scripts are not run", (f"{kind} ({count})" for kind, count in scripts.items()))


def _ignored_switches(properties: words.Options) -> list[str]:
    """Those that ask for something other than the classic rules."""
    return [
        f"{name} = {value[:30]}"
        for name, value in properties.items()
        if not _QUIET.fullmatch(name)
        and (value.casefold() != _CLASSIC[name] if name in _CLASSIC else words.is_on(value))
    ]
