"""The words of Europa: what the editor's palette, the file reader and the override menus offer."""

from efsdesk.board.kinds import house_use
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.vocabulary import Setting, Vocabulary
from efsdesk.rules.europa import available_actions, railways, terms
from efsdesk.rules.europa.setup import EuropaUnit, Nationality, Side, Size, UnitType
from efsdesk.rules.europa.terrain_chart import KINDS
from efsdesk.rules.europa.turn.options import OPTIONS, PRESETS
from efsdesk.rules.hexwar.words import hex_words, titled

_SWITCH = ("", terms.YES)


def _template(name: str, nation: Nationality, type: UnitType, size: Size, values: str, back: str = "") -> EuropaUnit:
    side: Side = "axis" if nation == "german" else "allied"
    id = plain_name(name)
    return EuropaUnit(id=id, name=name, side=side, nationality=nation, type=type, size=size, values=values, back=back)


_TEMPLATES = (
    _template("German infantry division", "german", "infantry", "division", "7-6", back="3-6"),
    _template("Panzer division", "german", "armor", "division", "11-10", back="5-8"),
    _template("German motorized division", "german", "motorized-infantry", "division", "6-10", back="2-8"),
    _template("Assault gun battalion", "german", "assault-gun", "battalion", "2-1-10"),
    _template("German artillery regiment", "german", "artillery", "regiment", "2-3-8"),
    _template("German combat engineers", "german", "combat-engineer", "regiment", "2-8"),
    _template("German construction engineers", "german", "construction-engineer", "regiment", "0-1-5"),
    _template("German railroad engineers", "german", "railroad-engineer", "regiment", "0-6"),
    _template("Rifle division", "soviet", "infantry", "division", "4-6"),
    _template("Soviet tank division", "soviet", "armor", "division", "5-3-8"),
    _template("Soviet anti-tank brigade", "soviet", "anti-tank", "brigade", "2-3-6"),
    _template("Soviet construction engineers", "soviet", "construction-engineer", "brigade", "0-1-5"),
    _template("Punitive brigade", "soviet", "punitive", "brigade", "1-2-5"),
    _template("US infantry division", "american", "infantry", "division", "9-8", back="4-8"),
    _template("US armored division", "american", "armor", "division", "14-10", back="6-8"),
    _template("US artillery brigade", "american", "artillery", "brigade", "5-8"),
    _template("Port construction engineers", "american", "port-construction-engineer", "regiment", "0-1-8"),
    _template("British assault engineers", "british", "assault-engineer", "brigade", "4-8"),
)

_WORDS = Vocabulary(
    sides=titled(terms.SIDES),
    nearest=house_use("europa")["nearest"],
    marks={mark: f"Out of supply, {mark.upper()}" for mark in terms.UNSUPPLIED},
    layers={
        terms.GAUGE: Setting("Rail gauge", terms.GAUGES),
        terms.BREAK: Setting("Railway broken", _SWITCH),
        terms.UPGRADED: Setting("Track upgraded", _SWITCH),
        terms.ROAD_TRACK: Setting("Road upgraded to track", _SWITCH),
        terms.FORT: Setting("Fort", _SWITCH),
        terms.RAZED: Setting("Printed fortification captured", _SWITCH),
        terms.AIRFIELD: Setting("Airfield", ("", terms.PERMANENT, terms.TEMPORARY)),
        terms.AIRBASE_HITS: Setting("Hits on the airbase"),
        terms.PORT_HITS: Setting("Hits on the port"),
        terms.DESTROYED: Setting("Port destroyed", _SWITCH),
        terms.RESOURCES: Setting("Resource points"),
    },
    tracks={
        terms.WEATHER: Setting("Weather", terms.WEATHERS),
        **{
            railways.bought_capacity_track(side): Setting(f"{side.capitalize()} extra rail capacity")
            for side in terms.SIDES
        },
        **{terms.OPTION + name: Setting(f"Option: {option.title}", _SWITCH) for name, option in OPTIONS.items()},
    },
    overlays={
        "zoc": "Enemy zones of control",
        "supply": "Supply",
        "rail": "Usable railways",
        "control": "Control",
        "railhead": "Railhead's reach",
        "zones": "Zones",
    },
    modes=tuple(available_actions.MODES),
    templates=_TEMPLATES,
    presets={title: {f"options.{name}": name in names for name in OPTIONS} for title, names in PRESETS.values()},
)
VOCABULARY = hex_words(_WORDS, KINDS)
