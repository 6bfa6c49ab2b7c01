"""What kind of thing a file holds. People rename files, so the content counts before the name."""

import re
from pathlib import Path
from typing import Literal

from efsdesk.board.kinds import LAYERS
from efsdesk.engine.record_shapes import plain_name
from efsdesk.formats import toml_text
from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import start_of
from efsdesk.formats.save_changes import read_unpacked

Kind = Literal["saved game", "scenario", "map", "pack", "chart file", "spreadsheet", "picture or PDF"]
MAP_SUFFIX, PACK_SUFFIX = ".map.toml", ".efspack"
SAVE_MARK = "efsdesk game"
MAP_KEYS = {"format", "title", "summary", "rules", "map", "embedded", *LAYERS}
_ENDINGS: dict[Kind, tuple[str, ...]] = {
    "saved game": (".efsgame",),
    "scenario": (".toml",),
    "map": (".toml",),
    "pack": (PACK_SUFFIX,),
    "chart file": (".toml",),
    "spreadsheet": (".xlsx", ".csv", ".tsv"),
    # A picture is exported over without a question, so its name alone is never believed.
    "picture or PDF": (),
}
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP|[\s\xef\xbb\xbf]*(<.*)?<svg\b", re.S
)


def is_picture(path: Path) -> bool:
    return bool(_PICTURE.match(start_of(path)))


def is_module(path: Path) -> bool:
    return path.suffix.lower() == ".vmod"


def is_pack(path: Path) -> bool:
    """Under any name, since mail programs and people rename archives."""
    return path.suffix.lower() == PACK_SUFFIX or start_of(path).startswith(b"PK\3\4")


def other_kind(path: Path, kind: Kind) -> str | None:
    """What the file is, unless it is of this kind. One too damaged to tell is taken for what its name says."""
    if found := _by_content(path):
        return None if found == kind else found
    return None if path.suffix.lower() in _ENDINGS[kind] else "file of another kind"


def _by_content(path: Path) -> str | None:
    start = start_of(path)
    if _PICTURE.match(start) or start.startswith(b"%PDF-"):
        return "picture or PDF"
    if start.startswith(b"PK\3\4"):
        return {".xlsx": "spreadsheet", PACK_SUFFIX: "pack"}.get(path.suffix.lower(), "file of another kind")
    try:
        text = read_unpacked(path)
        if text.lstrip().startswith("{"):
            if SAVE_MARK in text:
                return "saved game"
            return "file of another kind" if text.rstrip().endswith("}") else None
        keys = set(map(plain_name, toml_text.parse(text, path)))
    except FileError:
        return None
    if "map" in keys:
        return "map" if keys <= MAP_KEYS else "scenario"
    if "units" in keys:
        return "scenario"
    if "charts" in keys:
        return "chart file"
    return None if keys <= MAP_KEYS else "file of another kind"
