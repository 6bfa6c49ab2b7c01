"""Show the worksheet of an attack."""

import argparse
from collections.abc import Collection, Sequence

from efsdesk.board import Space
from efsdesk.commands.answer import Answer, UsageError, add_file, find_piece, find_space, json_number
from efsdesk.engine.actions import cited
from efsdesk.engine.game import Game
from efsdesk.engine.worksheet import CLEARED, ELIMINATED, Item, Worksheet, figure
from efsdesk.formats import open_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--attackers", required=True, metavar="A,B", help="unit ids, with supporting artillery")
    parser.add_argument("--target", required=True, metavar="HEX")
    parser.add_argument("--unsupplied", action="store_true", help="attack without Attack Supply")
    parser.add_argument("--engineer-effects", action="store_true", help="declare Engineer Effects")


def run(args: argparse.Namespace) -> Answer:
    game = open_file(args.file).game()
    switches = {"unsupplied": args.unsupplied, "engineer-effects": args.engineer_effects}
    attackers = [id for id in args.attackers.split(",") if id.strip()]
    target = find_space(game.scenario.board, args.target)
    return answer(game, attackers, target, [name for name, on in switches.items() if on])


def answer(game: Game, attackers: Sequence[str], target: Space, options: Collection[str]) -> Answer:
    ids = list(dict.fromkeys(find_piece(game, id) for id in attackers))
    if not ids:
        raise UsageError("name at least one attacker")
    sheet = game.rules.odds(game.seen, ids, target, options)
    data = {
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
    return Answer(data, f"Illegal: {sheet.refusal}" if sheet.refusal else _text(sheet))


def _text(sheet: Worksheet) -> str:
    def rows(items: Sequence[Item]) -> list[str]:
        return [f"  {'' if i.value is None else figure(i.value):>4}  {cited(i.text, i.rules)}" for i in items]

    shown = ">4.0%" if sheet.results is None else ">9.4%"
    lines = [
        sheet.title,
        f"Attack {figure(sheet.attack)}",
        *rows(sheet.attack_items),
        f"Defense {figure(sheet.defense)}",
        *rows(sheet.defense_items),
        f"Odds {sheet.odds}, die roll modifier {int(sheet.drm):+}" if sheet.results is None else "",
        *rows((*sheet.modifiers, *sheet.notes)),
        sheet.provisional,
        sheet.hint,
        "Chances",
        *(f"  {float(p):{shown}}  {result:<6} {sheet.meanings.get(result, '')}" for result, p in sheet.chances.items()),
        "What that does here" if sheet.risks else "",
        *(f"  {risk}" for risk in sheet.risks),
    ]
    return "\n".join(filter(None, lines))
