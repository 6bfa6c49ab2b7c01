"""What the tests of several packages share."""

import io
import json
import os
import zipfile
from functools import cache
from pathlib import Path

import pytest

from efsdesk.cli import main
from efsdesk.formats import bundled_scenarios, read_scenario


@cache
def bundled(name):
    return read_scenario(bundled_scenarios()[name])


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def sample(name):
    path = Path(os.environ.get("EFSDESK_SAMPLES", "missing")) / name
    if not path.exists():
        pytest.skip("EFSDESK_SAMPLES does not name the sample data")
    return path


def run(capsys, *words):
    code = main([*map(str, words), "--json"])
    return code, json.loads(capsys.readouterr().out)
