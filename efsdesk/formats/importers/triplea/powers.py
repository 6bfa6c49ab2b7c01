"""The players: their sides, order, lands and cash."""

from efsdesk.board import AreaMap
from efsdesk.formats.importers.triplea import words
from efsdesk.formats.importers.triplea.game_file import GameFile, Table

_POWERS = {
    "Russians": ("USSR", "SU", "red"),
    "Germans": ("Germany", "GER", "gray"),
    "British": ("United Kingdom", "UK", "tan"),
    "Japanese": ("Japan", "JPN", "orange"),
    "Americans": ("United States", "US", "green"),
}


def read_players(game: GameFile) -> dict[str, str]:
    """Each player's side, in the order of their turns. One who never takes a turn is left out."""
    alliances: dict[str, str] = {}
    for each in game.root.iterfind("playerList/alliance"):
        alliances.setdefault(each.get("player", ""), each.get("alliance", ""))
    known = game.names("playerList/player")
    steps = (step for step in game.root.iterfind("gamePlay/sequence/step") if step.get("maxRunCount") != "1")
    order = [name for name in dict.fromkeys(step.get("player", "") for step in steps) if name in known] or known
    game.report("Players who take no turn are neutral", (name for name in known if name not in order))
    teams = list(dict.fromkeys(alliances.get(name, name) for name in order))
    if len(teams) < 2:
        raise game.fault("it needs players on two sides")
    by_order = teams[1] if teams[0].casefold() == "allies" else teams[0]
    axis = next((team for team in teams if team.casefold() == "axis"), by_order)
    if len(teams) > 2:
        game.unsupported.append(f"There are only two sides: {axis} plays against all of the others")
    return {name: "axis" if alliances.get(name, name) == axis else "allies" for name in order}


def read_power(game: GameFile, player: str, side: str, shape: AreaMap) -> Table:
    owned = game.root.iterfind("initialize/ownerInitialize/territoryOwner")
    seas = {area.name for area in shape.areas if area.sea}
    lands = [
        each.get("territory", "") for each in owned if each.get("owner") == player and each.get("territory") not in seas
    ]
    capitals = [name for name in lands if game.options("territoryAttachment", name).get("capital") == player]
    given = game.root.iterfind("initialize/resourceInitialize/resourceGiven")
    cash = [e.get("quantity") for e in given if e.get("player") == player and e.get("resource") in words.CASH]
    name, tag, colour = _POWERS.get(player, (player, "", ""))
    limited = game.options("rulesAttachment", player).get("movementRestrictionTerritories")
    power = {
        "id": words.slug(player),
        "name": name,
        "tag": tag,
        "side": side,
        "colour": colour,
        "capital": capitals[0] if capitals else "",
        "first-round-peace": bool(limited) and words.is_on(game.properties.get("Movement By Territory Restricted")),
        "territories": lands,
    }
    total = sum(game.number(amount, f"the cash of {player}", words.MOST) for amount in cash)
    return {key: value for key, value in power.items() if value} | {"cash": total}


def report_holdings(game: GameFile, players: dict[str, str], powers: list[Table], shape: AreaMap) -> None:
    """What the players have in TripleA that `read_power` found no place for."""
    given = game.root.iterfind("initialize/resourceInitialize/resourceGiven")
    resources = (each.get("resource", "") for each in given if words.is_on(each.get("quantity")))
    game.report("Players start without these resources", (name for name in resources if name not in words.CASH))
    seas = {area.name for area in shape.areas if area.sea}
    owned = (each.get("territory", "") for each in game.root.iterfind("initialize/ownerInitialize/territoryOwner"))
    game.report("Sea zones have no owner", (name for name in owned if name in seas))
    kept = {power.get("capital") for power in powers}
    capitals = (a.name for a in shape.areas if game.options("territoryAttachment", a.name).get("capital") in players)
    game.report("A power has one capital, in its own hands, so these are none", (c for c in capitals if c not in kept))
