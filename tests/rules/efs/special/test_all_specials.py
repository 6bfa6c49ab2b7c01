import ast
import re
from pathlib import Path

import pytest

import efsdesk.rules.efs
from efsdesk.rules.efs.special.roster import SPECIALS
from tests.rules.efs.table import Table, unit

RULES = Path(efsdesk.rules.efs.__file__).parent
NAMES = re.compile(
    r"engineer(?!ing)|strongpoint|bridge.unit|pontoon|armored.train|flotilla|super.heavy|railroad.(gun|artillery)"
    r"|coastal|guards|nkvd|ur.mg|militia|garrison|\bzap\b|^bridge$",
    re.IGNORECASE,
)
CLAUSES = re.compile(r"\b(ENG|STR|BRG|TRN|FLO|SHA|GRD|NKV|URM|MIL|GAR|SPC)-\d")


def words(tree):
    """Every name and string, apart from docstrings."""
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if id(node) not in prose:
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


@pytest.mark.parametrize("package", ["movement", "combat"])
def test_movement_and_combat_name_no_special_unit(package):
    found = [
        (path.name, word)
        for path in (RULES / package).glob("*.py")
        for word in words(ast.parse(path.read_text("utf-8")))
    ]
    assert len(found) > 1000
    assert [(name, word) for name, word in found if NAMES.search(word) or CLAUSES.search(word)] == []
    imported = {word.rpartition(".")[2] for _, word in found if ".special." in word}
    assert imported <= {"base", "mechanisms", "cups"}


@pytest.mark.parametrize("template", [t for special in SPECIALS for t in special.templates], ids=lambda t: t.name)
def test_hovering_a_special_unit_gives_two_lines_of_rules_with_clauses_to_follow(template):
    keys = {"back": template.back, "traits": list(template.traits)}
    table = Table(unit("it", template.side, template.type, template.values, "0101", **keys))
    (special,) = [special for special in SPECIALS if template in special.templates]
    lines = table.rules.about_piece(table.now, "it").lines
    assert len(special.summary) == 2 and set(special.summary) <= set(lines)
    cited = set(re.findall(r"[A-Z]+-\d+", " ".join(special.summary)))
    assert cited and cited <= {clause.id for clause in table.rules.clauses()}
