"""What an import is asked to do."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class GeoError(ValueError):
    """An option makes no sense, and the message says which and why. A faulty file is a `FileError`."""


class Box(NamedTuple):
    """Degrees of longitude and latitude; west and south of zero are negative."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def parse(cls, text: str) -> "Box":
        """Read "29.1,53.6,31.5,54.9". Between semicolons or spaces, a decimal comma is taken too."""
        plain = text.replace("−", "-").replace("°", "").strip(" ()[]")
        for parts in (plain.split(","), plain.split(";"), plain.split()):
            try:
                west, south, east, north = (float(part.replace(",", ".")) for part in parts)
            except ValueError:
                continue
            return cls(west, south, east, north)
        raise GeoError(f'The box "{text}" is not four numbers W,S,E,N, such as 29.1,53.6,31.5,54.9.')

    def __str__(self) -> str:
        return ",".join(f"{degrees:g}" for degrees in self)

    def check(self) -> None:
        if not (abs(self.west) <= 180 and abs(self.east) <= 180):
            raise GeoError(f"The box {self} needs longitudes in degrees, from -180 to 180.")
        if not (abs(self.south) <= 85 and abs(self.north) <= 85):
            raise GeoError(f"The box {self} needs latitudes in degrees, from -85 to 85.")
        if self.west == self.east or self.south == self.north:
            raise GeoError(f"The box {self} is empty: two opposite sides are the same.")
        if self.west > self.east:
            raise GeoError(f"The box {self} has west and east swapped. The order is W,S,E,N.")
        if self.south > self.north:
            raise GeoError(f"The box {self} has south and north swapped. The order is W,S,E,N.")


@dataclass(frozen=True, kw_only=True)
class GeoOptions:
    """`layers` replaces what the folder provides for a layer; no files at all leaves that layer out."""

    box: Box
    km_per_hex: float = 8
    folder: Path | None = None
    layers: Mapping[str, Sequence[Path]] = field(default_factory=dict)
    # Rivers that are major whatever their rank, by name in any letter case.
    major_rivers: Sequence[str] = ()
    # The share of a hex that trees must cover to make it woods.
    woods_cover: float = 0.55
    # The least distance, in hexes, from a town to any larger place.
    town_spacing: int = 3
    reservoirs: bool = True

    def check(self) -> None:
        self.box.check()
        if not (math.isfinite(self.km_per_hex) and self.km_per_hex > 0):
            raise GeoError(f"A hex cannot be {self.km_per_hex:g} km across. Give a size above 0.")
        if not 0 < self.woods_cover <= 1:
            raise GeoError("The tree cover that makes woods must be above 0% and at most 100%.")
        if self.town_spacing < 1:
            raise GeoError("Towns must be at least 1 hex apart.")
