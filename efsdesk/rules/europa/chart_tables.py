"""The charts as tables: for the rule reference, and for an owner to replace. The owner's then take their places."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from efsdesk.board.kinds import HEXSIDES, ROUTES, Kind, Kinds, KindTables
from efsdesk.engine.charts.codes import MODIFIER, Cell, Code, flag, halves, matched, number, odds, word
from efsdesk.engine.charts.forms import Data, Form, Slot, figures, table_in
from efsdesk.engine.display import Chart
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.charts import RESULTS, typed_charts
from efsdesk.rules.europa.terrain_chart import house_rows, kinds_of, row_of
from efsdesk.rules.hexwar.charts import combat_form, own_kinds_charts, own_kinds_in, reshape_combat, rolls_of
from efsdesk.rules.hexwar.words import as_title

_Path = tuple[str | int, ...]
_ODDS = odds(":")
_RESULT = word({result: result for result in RESULTS})
_ROLLS = Code(
    "six of C, M, F and S, one for each roll", lambda text: matched("[cmfs]{6}", text.replace(" ", ""))[0].upper()
)
_RES = Code("a number of REs, in halves", lambda text: float(halves(text)), "{:g}".format)
_WHOLE, _POSITIVE, _DRM = number(absent=0), number(1, absent=1), number(-20, 20, absent=0)
_PACE = word({str(hexes): hexes for hexes in (1, 2, 3, 4, 6, 12)})
_SHARES = ("below 1/7", "1/7 to below 1/2", "1/2 to below 1", "1")


def tables(data: Data) -> list[Chart]:
    """Some are told more fully than their forms could."""
    charts, own = typed_charts(data), own_kinds_in(data)
    kinds, plain = kinds_of(data, own), {form.key: form.chart(data) for form in forms(data)}

    def retold(key: str, rows: Mapping[str, Iterable[object]], *columns: str) -> Chart:
        lines = tuple((as_title(name), *map(str, row)) for name, row in rows.items())
        return replace(plain[key], columns=columns or plain[key].columns, rows=lines)

    terrain = dict(_terrain_rows(kinds, own))
    armor = {share: [_signed(drms[n]) for drms in charts.armor.values()] for n, share in enumerate(_SHARES)}
    weather = {
        name: (_signed(w.foot), _signed(w.motorized), _signed(w.drm), _yes(w.aec), w.overland, w.road)
        for name, w in charts.weather.items()
    }
    works = {name: (*(f"{turns} turn(s)" for turns in p.turns), p.points) for name, p in charts.construction.items()}
    works["temporary-airfield"] = (*(f"{cost} MP" for cost in charts.labor.temporary_airfield), 0)
    return [
        plain["combat"],
        retold("terrain", terrain, "Terrain", "MP foot", "MP mot", "Attack", "DRM", "AEC", "Engineer DRM"),
        *own_kinds_charts(kinds, own, terms.WEATHERS, "EU-TER-1"),
        retold("armor", armor),
        plain["stacking"],
        plain["seasons"],
        retold("weather", weather),
        retold("construction", works, "Item", "Clear or rough", "Other terrain", "Resource points"),
        plain["damage"],
    ]


def forms(data: Data) -> list[Form]:
    labor = table_in(data, "labor")

    def grid(key: str, title: str, clause: str, corner: str, columns: Mapping[str, tuple[_Path, Cell]]) -> Form:
        rows = {
            as_title(name): [Slot((key, name, *path), code) for path, code in columns.values()]
            for name in table_in(data, key)
        }
        newer = [as_title(name) for name, (_, kind) in house_rows().items() if kind.like and key == "terrain"]
        return Form(key, title, clause, (corner, *columns), rows, newer_rows=newer)

    def listed(key: str, title: str, clause: str, code: Cell) -> Form:
        rows = {
            as_title(name): Slot((key, name), _PACE if name.endswith("per-mp") else code)
            for name in table_in(data, key)
        }
        return figures(key, title, clause, rows)

    help = f"A cell is {_RESULT.wanted}. It can have any odds columns and any rolls."
    capacities = {as_title(name): Slot(("labor", "capacity", name), _POSITIVE) for name in table_in(labor, "capacity")}
    costs: dict[str, tuple[_Path, Cell]] = {"MP foot": (("foot",), _WHOLE), "MP mot": (("motorized",), _WHOLE)}
    effects: dict[str, tuple[_Path, Cell]] = {"DRM": (("drm",), _DRM), "AEC": (("aec",), flag(True))}
    return [
        combat_form(data, "Combat results", "EU-CBT-4", rolls_of(data), _RESULT, help, partial(reshape_combat, _ODDS)),
        grid(
            "terrain",
            "Terrain (* spares combat engineers)",
            "EU-TER-1",
            "Terrain",
            costs
            | {"MP mountain troops": (("mountaineers",), _WHOLE), "Attack divisor": (("divisor",), _POSITIVE)}
            | {"*": (("spares-engineers",), flag(False)), **effects, "Engineer DRM": (("engineers",), flag(False))},
        ),
        Form(
            "armor",
            "Armor and antitank effects",
            "EU-AEC-4",
            ("Share", *map(str.upper, table_in(data, "armor"))),
            {
                share: [Slot(("armor", kind, n), MODIFIER) for kind in table_in(data, "armor")]
                for n, share in enumerate(_SHARES)
            },
        ),
        grid(
            "stacking",
            "Stacking",
            "EU-STK-1",
            "Hex",
            {
                "Units of any size": (("units",), _POSITIVE),
                "Non-divisional REs": (("res",), _WHOLE),
                "Artillery units": (("artillery",), _WHOLE),
            },
        ),
        grid(
            "seasons", "Weather for rolls of 1 to 6", "EU-WEA-1", "Month", {"I": ((0,), _ROLLS), "II": ((1,), _ROLLS)}
        ),
        grid(
            "weather",
            "Weather effects",
            "EU-WEA-2",
            "Weather",
            costs | effects | {"Supply overland": (("overland",), _WHOLE), "Supply by road": (("road",), _WHOLE)},
        ),
        grid(
            "construction",
            "Construction",
            "EU-CON-3",
            "Item",
            {
                "Turns in clear or rough": (("turns", 0), _POSITIVE),
                "Turns elsewhere": (("turns", 1), _POSITIVE),
                "Resource points": (("points",), _WHOLE),
            },
        ),
        Form(
            "damage",
            "Damage and repair",
            "EU-DMG-1",
            ("Target", "MP to damage", "MP to repair"),
            {
                as_title(name): [Slot(("labor", work, name), _WHOLE) for work in ("damage", "repair")]
                for name in table_in(labor, "damage")
            },
        ),
        figures("capacity", "Capacity of airbases and ports", "EU-DMG-3", capacities),
        figures(
            "labor",
            "Temporary airfields and demolition",
            "EU-CON-3",
            {
                "Airfield MP in clear or rough": Slot(("labor", "temporary-airfield", 0), _WHOLE),
                "Airfield MP elsewhere": Slot(("labor", "temporary-airfield", 1), _WHOLE),
                "Highest roll that demolishes a port": Slot(("labor", "demolition"), _WHOLE),
            },
        ),
        grid("zoc", "Extra MPs in a ZOC", "EU-ZOC-4", "Move", {"Others": ((0,), _WHOLE), "C/m": ((1,), _WHOLE)}),
        listed("sizes", "Regimental equivalents", "EU-GEN-4", _RES),
        listed("overrun", "Overruns", "EU-OVR-1", _POSITIVE),
        listed("rail", "Railways", "EU-RAI-1", _WHOLE),
        listed("isolation", "Isolation: highest roll", "EU-SUP-6", _WHOLE),
    ]


def _terrain_rows(kinds: Kinds, own: KindTables) -> Iterator[tuple[str, tuple[object, ...]]]:
    charted = [(layer, name) for name, (layer, _) in house_rows().items()]
    added = [(layer, name) for layer in own if layer != ROUTES for name in own[layer]]
    for layer, name in dict.fromkeys(charted + added):
        kind, hexside = kinds.layers[layer][name], layer == HEXSIDES
        row = row_of(kind, terms.CLEAR)
        foot, motorized = _mps(kind, None, hexside), _mps(kind, kind.motorized_cost, hexside)
        foot += f" (mountain troops {row.mountaineers:g})" if row.mountaineers else ""
        star = "*" if row.spares_engineers else ""
        attack = f"×1/{row.divisor}{star}" if row.divisor > 1 else "-"
        title = f"{kind.noun} hexside" if hexside else kind.title
        yield title, (foot, motorized, attack, _signed(row.drm), _yes(row.aec), _yes(row.engineers))


def _mps(kind: Kind, special: Mapping[str, float | str] | None, hexside: bool) -> str:
    cost = kind.cost_in(terms.CLEAR, special)
    if cost.sign:
        return cost.sign
    if hexside:
        return f"+{cost}"
    return str(cost) if cost.halves else "as hex"


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"
