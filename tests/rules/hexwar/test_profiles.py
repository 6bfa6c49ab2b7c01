from msgspec.structs import replace

from efsdesk.engine.scenario import Unit
from efsdesk.rules.hexwar.profiles import Profiles


def test_a_profile_is_worked_out_again_only_when_its_counter_changes():
    asked = []
    profiles = Profiles(lambda unit: asked.append(unit.type) or unit.type)
    unit = Unit(id="a", side="blue", type="infantry")
    answers = [profiles.of(each) for each in (unit, unit, replace(unit, type="armor"), unit)]
    assert (answers, asked) == (["infantry", "infantry", "armor", "infantry"], ["infantry", "armor", "infantry"])
