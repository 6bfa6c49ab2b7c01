"""XML and JSON, read safely and with errors that name the line."""

import io
import json
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import decoded

MAX_TEXT_BYTES = 64 * 2**20
MAX_DEPTH = 100


def parse_xml(data: bytes, where: Path | str) -> Element:
    """A DOCTYPE is never fetched, and a file that defines entities is refused."""
    depth, root = 0, None
    try:
        for event, element in ElementTree.iterparse(io.BytesIO(data.lstrip(b" \t\r\n")), ("start", "end")):
            depth, root = depth + (1 if event == "start" else -1), element
            if depth > MAX_DEPTH:
                raise FileError.about(where, f"it is nested deeper than the limit of {MAX_DEPTH} levels")
    except ElementTree.ParseError as error:
        cause = str(error).partition(": line")[0]
        raise FileError.about(where, f"this is not valid XML: {cause}", error.position[0]) from error
    except DefusedXmlException as error:
        raise FileError.about(where, "it defines XML entities, which are not read") from error
    except (LookupError, ValueError) as error:
        raise FileError.about(where, f"its encoding cannot be read: {error}") from error
    assert isinstance(root, Element)
    return root


def parse_json(data: bytes, where: Path | str) -> object:
    try:
        return json.loads(decoded(data, where))
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise FileError.about(where, "the file is empty") from error
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise FileError.about(where, f"this is not valid JSON: {cause}", error.lineno) from error
    except RecursionError as error:
        raise FileError.about(where, "its lists or tables are nested too deeply") from error
    except ValueError as error:
        raise FileError.about(where, "a number in it is too long") from error
