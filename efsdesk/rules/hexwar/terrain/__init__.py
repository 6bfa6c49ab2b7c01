"""What the ground is like. Rules ask a `TerrainMap` about qualities, and never about a kind's name:

if Quality.CITY in now.terrain.at(target) or Quality.RAILWAY in now.terrain.along(here, to): ...
"""

from efsdesk.board.kinds import Kind, Kinds
from efsdesk.board.qualities import Quality
from efsdesk.rules.hexwar.terrain.lookup import Features, TerrainMap

__all__ = ["Features", "Kind", "Kinds", "Quality", "TerrainMap"]
