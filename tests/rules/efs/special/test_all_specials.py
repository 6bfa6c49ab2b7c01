import ast
import inspect
import re
from pathlib import Path

import pytest

import efsdesk.rules.efs
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.special.roster import SPECIALS
from tests.rules.efs.table import Table, unit

RULES = Path(efsdesk.rules.efs.__file__).parent
NAMES = re.compile(
    r"engineer(?!ing)|strongpoint|bridge.unit|pontoon|armored.train|flotilla|super.heavy|railroad.(gun|artillery)"
    r"|coastal|guards|nkvd|ur.mg|militia|garrison|\bzap\b|^bridge$",
    re.IGNORECASE,
)
CLAUSES = re.compile(r"\b(ENG|STR|BRG|TRN|FLO|SHA|GRD|NKV|URM|MIL|GAR|SPC)-\d")
NAMED_BY_THEIR_CLAUSES = {
    "setup",  # the keys of a scenario file
    "chart_tables",  # UNIT-6's sample counters
    "table_play",  # UNIT-2's movement classes
    "replacements",  # REPL-2's rows
    "work_order",  # SEQ-5
}


def words(tree):
    """Every name and string, apart from docstrings."""
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if id(node) not in prose:
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def test_the_general_rules_name_no_special_unit():
    general = [path for path in RULES.rglob("*.py") if path.parent.name != "special"]
    found = [(path.stem, word) for path in general for word in words(ast.parse(path.read_text("utf-8")))]
    assert len(found) > 1000
    assert {name for name, word in found if NAMES.search(word) or CLAUSES.search(word)} <= NAMED_BY_THEIR_CLAUSES
    imported = {word.rpartition(".")[2] for _, word in found if ".special." in word}
    assert imported <= {"base", "mechanisms", "cups", "roster", "declarations"}


def test_each_question_is_answered_by_several_units():
    questions = [name for name, value in vars(Special).items() if inspect.isfunction(value)]
    answers = {name: sum(name in vars(type(special)) for special in SPECIALS) for name in questions}
    assert {name for name, count in answers.items() if count < 2} == {"own", "owns"}


def test_each_unit_has_a_test_file():
    tested = {path.stem.removeprefix("test_") for path in Path(__file__).parent.glob("test_*.py")}
    assert {type(special).__module__.rpartition(".")[2] for special in SPECIALS} <= tested


@pytest.mark.parametrize("template", [t for special in SPECIALS for t in special.templates], ids=lambda t: t.name)
def test_hovering_a_special_unit_gives_two_lines_of_rules_with_clauses_to_follow(template):
    keys = {"back": template.back, "traits": list(template.traits)}
    table = Table(unit("it", template.side, template.type, template.values, "0101", **keys))
    (special,) = [special for special in SPECIALS if template in special.templates]
    lines = table.rules.about_piece(table.now, "it").lines
    assert len(special.summary) == 2 and set(special.summary) <= set(lines)
    cited = set(re.findall(r"[A-Z]+-\d+", " ".join(special.summary)))
    assert cited and cited <= {clause.id for clause in table.rules.clauses()}
