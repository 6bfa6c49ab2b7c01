from efsdesk.board.bits import HexSet, bits_of
from efsdesk.rules.hexwar.sky import Region, Sky


def region(*hexes):
    return Region(frozenset(hexes), bits_of(hexes))


def test_where_zones_overlap_the_first_has_the_weather():
    """ZONE-4."""
    sky = Sky("dry", ((region(1, 2), "mud"), (region(2, 3), "snow")))
    assert [sky.over(space) for space in range(5)] == ["dry", "mud", "mud", "snow", "dry"]
    for weather, hexes in {"dry": [0, 4], "mud": [1, 2], "snow": [3]}.items():
        assert list(HexSet(sky.where(weather.__eq__) & 0b11111)) == hexes
