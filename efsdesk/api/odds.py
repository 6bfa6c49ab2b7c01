"""The worksheet of an attack that is only thought of."""

from collections.abc import Sequence
from typing import Any

from efsdesk.api.names import UsageError, find_piece, find_space
from efsdesk.api.numbers import json_number
from efsdesk.engine.game import Game
from efsdesk.engine.worksheet import CLEARED, ELIMINATED, Worksheet


def worksheet_of(
    game: Game, attackers: Sequence[str], target: str, *, unsupplied: bool = False, engineer_effects: bool = False
) -> Worksheet:
    space = find_space(game.scenario.board, target)
    ids = list(dict.fromkeys(find_piece(game, id) for id in attackers))
    if not ids:
        raise UsageError("name at least one attacker")
    switches = {"unsupplied": unsupplied, "engineer-effects": engineer_effects}
    return game.rules.odds(game.seen, ids, space, [name for name, on in switches.items() if on])


def worksheet_json(sheet: Worksheet) -> dict[str, Any]:
    return {
        "legal": sheet.refusal is None,
        "attack": json_number(sheet.attack),
        "defense": json_number(sheet.defense),
        "odds": sheet.odds or None,
        "drm": json_number(sheet.drm),
        "rules": list(sheet.rules),
        "chances": {} if sheet.refusal else {result: float(chance) for result, chance in sheet.chances.items()},
        "outcomes": {name: float(sheet.outcomes[name]) for name in (ELIMINATED, CLEARED) if name in sheet.outcomes},
        "reason": sheet.refusal.text if sheet.refusal else "",
        "provisional": sheet.provisional or None,
    }
