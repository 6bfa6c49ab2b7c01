"""The slips that people make in typing TOML, in words that say what to do."""

import re

# A pattern for the parser's own cause, one for the line, and the advice. The first to match is taken.
_SLIPS = (
    ("", r'^[^"#]*\xa0|\xa0[^"]*$', "replace the no-break spaces, as web pages have them, with ordinary ones"),
    ("", "[“”‘’]", 'use straight quotes ("), not curly ones'),
    ("", r"^```", "remove the lines of backticks round it"),
    ("cannot overwrite", "", "this key is given twice"),
    ("twice", r"^\[", "this table is given twice; put its keys together"),
    ("unescaped|invalid hex", r"\\", "write a backslash twice, or use / in a path"),
    ("illegal character '.n'", '"', "a closing quote is missing"),
    ("unclosed array", "", "a comma or a closing ] is missing, here or on the line before"),
    ("expected '='", r"^[\w.-]+\s*:", "write key = value, with an equals sign"),
    ("", r"=\s*\d+,\d+$", "write a decimal point, not a comma"),
    ("expected newline|invalid value", r"=\s*\w[^\"'#=]*(#.*)?$", "text and hex numbers go in quotes"),
)


def explained(cause: str, line: str) -> str:
    """Advice about a line that the parser refused, or else the parser's own `cause`."""
    matching = (advice for said, written, advice in _SLIPS if re.search(said, cause) and re.search(written, line[:200]))
    return next(matching, cause)
