"""Rules and the computer keep answers with `@cached` and `@per_piece`. Whatever else keeps one cannot go stale."""

import ast
import re
from pathlib import Path

import pytest

import efsdesk

PLAIN_VALUES = {"str", "int", "bool", "None", "tuple", "Fraction", "Number", "Chance", "Values", "Options", "Features"}
INNER_LOOPS = {
    # Asked too often for a call. Each is filled from its key and from an object that never changes.
    "Profiles._known",
    "StepTable._legs",
    "StepCosts._examples",
    "StepCosts._prices",
    "Router._steps",
    "Router._closed",
    "Track._priced",
    "Replies._stands",
    "_Table._struck",
    # The first force that wants supply in some hexes stands for the rest: an estimate, within one search.
    "Weigher._feeders",
}
RECORDS = {
    # Filled like a cache, but what is in them is the work itself.
    "Weigher.tried",
    "_Table._numbers",
    "_Graph._rows",
    "_Graph._tables",
    "Deployment.hex_of",
    "Deployment.stacks",
    "FarsightedOffensive.free",
    "FarsightedOffensive._offered",
    "Mind._players",
    "_WatchedGame._falls",
}
CHANGES = re.compile(r"append|extend|insert|add|update|pop\w*|remove|discard|clear|sort|setdefault")


@pytest.fixture(scope="module")
def modules():
    package = Path(efsdesk.__file__).parent
    paths = [*package.glob("rules/**/*.py"), *package.glob("opponent/**/*.py")]
    return [ast.parse(path.read_bytes()) for path in paths]


def classes(modules):
    return [node for module in modules for node in module.body if isinstance(node, ast.ClassDef)]


def functions(owner):
    return [node for node in owner.body if isinstance(node, ast.FunctionDef)]


def decorated(function, pattern):
    return any(re.match(pattern, ast.unparse(decorator)) for decorator in function.decorator_list)


def changed(function):
    """What it assigns to or changes in place, such as "self.cash"."""
    for node in ast.walk(function):
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                yield ast.unparse(node)
            case ast.Subscript(table, ctx=ast.Store() | ast.Del()):
                yield ast.unparse(table)
            case ast.Call(ast.Attribute(table, method)) if CHANGES.fullmatch(method):
                yield ast.unparse(table)


def changed_after_it_is_made(owner):
    """The names of its attributes. A method that only `__init__` calls is part of the making."""
    uses = {each.name: set(re.findall(r"self\.(\w+)", ast.unparse(each))) for each in functions(owner)}
    making = {"__init__"}
    for name in uses.get("__init__", ()):
        if name.startswith("_") and [user for user in uses if name in uses[user]] == ["__init__"]:
            making.add(name)
    targets = {target for each in functions(owner) if each.name not in making for target in changed(each)}
    return {target.removeprefix("self.") for target in targets if re.fullmatch(r"self\.\w+", target)}


def test_the_standard_cache_is_only_for_functions_of_plain_values(modules):
    """One that took a position or a scenario would keep it alive, and one of a piece could be stale."""
    taken = set()
    for owner in (*modules, *classes(modules)):
        for function in functions(owner):
            if decorated(function, r"(functools\.)?(lru_)?cache\b"):
                for argument in (*function.args.args, *function.args.kwonlyargs):
                    taken.update(re.findall(r"\w+", ast.unparse(argument.annotation or argument)))
    assert taken and taken - PLAIN_VALUES == set()


def test_an_object_that_keeps_answers_never_changes(modules):
    keepers = [
        owner
        for owner in classes(modules)
        if any(decorated(function, r"cached(_property)?\b") for function in functions(owner))
    ]
    changing = {f"{owner.name}.{name}" for owner in keepers for name in changed_after_it_is_made(owner)}
    assert keepers and changing - INNER_LOOPS - RECORDS == set()


def test_no_other_table_of_answers_is_kept_by_hand(modules):
    by_hand = set()
    for owner in classes(modules):
        text = ast.unparse(owner)
        for name in changed_after_it_is_made(owner):
            filled = rf"self\.{name}(\[.*\] = |\.setdefault)"
            looked_up = rf"not in self\.{name}:|self\.{name}\.(get|setdefault)\("
            if re.search(filled, text) and re.search(looked_up, text):
                by_hand.add(f"{owner.name}.{name}")
    assert by_hand == INNER_LOOPS | RECORDS


def test_no_function_keeps_anything_in_its_module(modules):
    for module in modules:
        assigned = (node for node in module.body if isinstance(node, ast.Assign | ast.AnnAssign))
        names = {ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target) for node in assigned}
        for function in (each for owner in (module, *classes([module])) for each in functions(owner)):
            assert names.isdisjoint(changed(function)), function.name
            assert not any(isinstance(node, ast.Global) for node in function.body), function.name
