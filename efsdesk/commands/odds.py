"""Show the worksheet of an attack."""

import argparse
from collections.abc import Sequence

from efsdesk.api.odds import worksheet_json, worksheet_of
from efsdesk.commands.answer import Answer, add_file
from efsdesk.engine.actions import cited
from efsdesk.engine.worksheet import Item, Worksheet, figure
from efsdesk.formats import open_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--attackers", required=True, metavar="A,B", help="unit ids, with supporting artillery")
    parser.add_argument("--target", required=True, metavar="HEX")
    parser.add_argument("--unsupplied", action="store_true", help="attack without Attack Supply")
    parser.add_argument("--engineer-effects", action="store_true", help="declare Engineer Effects")


def run(args: argparse.Namespace) -> Answer:
    game = open_file(args.file).game()
    attackers = [id for id in args.attackers.split(",") if id.strip()]
    sheet = worksheet_of(
        game, attackers, args.target, unsupplied=args.unsupplied, engineer_effects=args.engineer_effects
    )
    return Answer(worksheet_json(sheet), f"Illegal: {sheet.refusal}" if sheet.refusal else worksheet_text(sheet))


def worksheet_text(sheet: Worksheet) -> str:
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
