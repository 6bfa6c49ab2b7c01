"""A scenario, or a game in progress, as bytes for this program's own workers. They are never read from a file."""

import dataclasses
import io
import pickle

from efsdesk.engine.position import Position
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State
from efsdesk.rules import ruleset


def packed(scenario: Scenario, state: State | None = None) -> bytes:
    board = dataclasses.replace(scenario.board, underlays=())
    return packed_value(scenario.rules, (scenario.rules.name, board, scenario.setup, scenario.charts, state))


def unpacked(data: bytes) -> tuple[Scenario, State | None]:
    rules, board, setup, charts, state = _Unpacker(io.BytesIO(data)).load()
    return Scenario(ruleset(rules), board, setup, charts), state


def unpacked_view(data: bytes) -> Position:
    """Of a game in progress."""
    scenario, state = unpacked(data)
    assert state is not None
    return scenario.rules.position(scenario, state)


def packed_value(rules: Ruleset, value: object) -> bytes:
    """Anything that may hold the ruleset's units."""
    stream = io.BytesIO()
    made = {kind: (rules.name, number) for number, kind in enumerate(_made_types(rules))}

    class Packer(pickle.Pickler):
        def persistent_id(self, value: object) -> tuple[str, int] | None:
            return made.get(value) if isinstance(value, type) else None

    Packer(stream).dump(value)
    return stream.getvalue()


def unpacked_value(data: bytes) -> object:
    return _Unpacker(io.BytesIO(data)).load()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, key: tuple[str, int]) -> object:
        rules, number = key
        return _made_types(ruleset(rules))[number]


def _made_types(rules: Ruleset) -> tuple[type, ...]:
    """A ruleset may make these classes as it loads, so they cannot be imported by name."""
    return rules.setup_type, rules.unit_type, type(rules.setup_type().rule_options)
