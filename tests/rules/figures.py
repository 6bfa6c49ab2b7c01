"""Reading the values out of a text, so that a test does not depend on its wording."""

import re

from efsdesk.engine.reference import CLAUSE_ID


def figures_in(text):
    """Its numbers, odds and hex labels, in order, without the clauses that it cites."""
    return re.findall(r"[+-]?[\d½]+(?:-\d+)?", CLAUSE_ID.sub("", text))
