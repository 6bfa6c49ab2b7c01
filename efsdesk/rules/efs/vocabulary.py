"""The words of EFS: what the editor's palette, the file reader and the override menus offer."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from efsdesk.board.kinds import house_use
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.vocabulary import Setting, Vocabulary
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.setup import EfsUnit, Side, Size
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.special.declarations import unit_traits, unit_types
from efsdesk.rules.efs.terrain_chart import KINDS
from efsdesk.rules.hexwar.words import hex_words, titled


def template(name: str, side: Side, type: str, size: Size | None = None, values: str = "", **more: object) -> EfsUnit:
    """A ready-made counter."""
    return replace(EfsUnit(id=plain_name(name), name=name, side=side, type=type, size=size, values=values), **more)


_TEMPLATES = (
    template("German infantry division", "axis", "infantry", "division", "8-9-5"),
    template("Panzer regiment", "axis", "armor", "regiment", "8-7-7", traits=("infiltration",)),
    template("German motorized regiment", "axis", "motorized-infantry", "regiment", "3-3-7", steps=2),
    template("German recon battalion", "axis", "recon", "battalion", "3-2-9", traits=("infiltration",)),
    template("German artillery", "axis", "artillery", "regiment", "2-1-5"),
    template("German rocket regiment", "axis", "rocket", "regiment", "4-1-7"),
    template("German assault gun battalion", "axis", "assault-gun", "battalion", "3-2-6"),
    template("German flak battalion", "axis", "anti-aircraft", "battalion", "1-2-7", traits=("motorized",)),
    template("Romanian infantry division", "axis", "infantry", "division", "4-5-4", nationality="romanian"),
    template("Axis truck MSU", "axis", "msu"),
    template("Bf 109 group", "axis", "fighter", model="Bf 109"),
    template("Ju 87 group", "axis", "bomber", model="Ju 87"),
    template("He 111 group", "axis", "bomber", model="He 111"),
    template("Rifle division", "soviet", "infantry", "division", "4-5-4"),
    template("Mountain division", "soviet", "mountain-infantry", "division", "3-4-4", steps=2),
    template("Airborne brigade", "soviet", "airborne", "brigade", "2-2-5", steps=2),
    template("Motorized division", "soviet", "motorized-infantry", "division", "3-3-5", steps=2),
    template("Tank division", "soviet", "armor", "division", "5-3-5"),
    template("Tank regiment", "soviet", "armor", "regiment", "2-2-5"),
    template("Cavalry division", "soviet", "cavalry", "division", "2-2-6", traits=("infiltration",)),
    template("Soviet artillery", "soviet", "artillery", "regiment", "2-1-5"),
    template("Anti-tank brigade", "soviet", "anti-tank", "brigade", "1-3-5", traits=("orange",)),
    template("Army HQ", "soviet", "hq", "army", "0-1-5", command=2, recovery=3),
    template("Soviet wagon MSU", "soviet", "wagon"),
    template("I-16 regiment", "soviet", "fighter", model="I-16"),
    template("SB-2 regiment", "soviet", "bomber", model="SB-2"),
)


def vocabulary(specials: Sequence[Special], unit_type: type[EfsUnit]) -> Vocabulary:
    templates = (*_TEMPLATES, *(unit for special in specials for unit in special.templates))
    side_tracks = {
        f"{side}.{track}": Setting(f"{side.capitalize()} {title}")
        for side in terms.SIDES
        for track, title in {
            "type-i": "type I replacement points",
            "type-a": "type A replacement points",
            "loss-track": "armor and artillery loss track",
        }.items()
    }
    words = Vocabulary(
        sides=titled(terms.SIDES),
        nearest=house_use("efs")["nearest"],
        boxes={
            terms.CADRE: "the Cadre Box",
            terms.ELIMINATED: "the Eliminated Box",
            terms.ARRIVING: "the reinforcements",
            terms.POOL: "the supply pool",
            terms.READY: "the Ready box",
            terms.FLOWN: "the Flown box",
            terms.DAMAGED: "the Damaged box",
            terms.DESTROYED: "the Destroyed box",
            terms.OUT: "out of play",
        }
        | {box: title for special in specials for box, title in special.boxes.items()},
        marks={
            terms.EMERGENCY: "Emergency Supply",
            terms.OOS: "Out of Supply",
            terms.OVERRUN: "Overrun",
            terms.DO_NOT_MOVE: "Do Not Move",
            terms.ACTIVATED: "Activated",
        }
        | {mark: title for special in specials for mark, title in special.marks.items()},
        layers={
            terms.CONVERTED: Setting("Rail gauge", ("", terms.CONVERTED)),
            terms.BREACHED: Setting("Fortified line", ("", "destroyed")),
            terms.INTERDICTION: Setting("Interdiction level"),
        }
        | {name: layer for special in specials for name, layer in special.layers.items()},
        tracks={
            terms.VP: Setting("Victory points, apart from places"),
            "weather": Setting("Weather", (terms.DRY, terms.MUD, terms.FROST, terms.SNOW)),
            "storms": Setting("Storms", ("", "storms")),
            "lingering-mud": Setting("Lingering Mud", ("", "lingering")),
            terms.MANDATED: Setting("Mandated Attacks owed"),
        }
        | side_tracks
        | {name: track for special in specials for name, track in special.tracks.items()},
        overlays={
            "zoc": "Enemy zones of control",
            "supply": "Supply",
            "command": "Command Range",
            "range": "Artillery range",
            "rail": "Converted rail",
            "control": "Control",
            "attack-supply": "Attack Supply",
            "railhead": "Railhead's reach",
            "zones": "Zones",
        },
        modes=("strategic", "rail", "air", "overrun"),
        templates=tuple(unit_type(**asdict(unit)) for unit in templates),
        unit_types=unit_types(specials),
        unit_traits=unit_traits(specials),
        die=10,
    )
    return hex_words(words, KINDS)
