"""The weather in a hex, where mud may linger (WX-3, ZONE-4)."""

from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.rules.efs.terms import MUD
from efsdesk.rules.hexwar import sky
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap


class Spell(NamedTuple):
    weather: str
    lingering_mud: bool = False


Sky = sky.Sky[Spell]


def weather_in(space: Space, sky: Sky, terrain: TerrainMap) -> str:
    """WX-3: woods stay muddy for a turn."""
    weather, lingering_mud = sky.over(space)
    return MUD if lingering_mud and Quality.WOODED in terrain.at(space) else weather


def track_in(zone: str, track: str) -> str:
    """The name of a weather track, for a zone or with "" for the map."""
    return f"{track}.{zone}" if zone else track
