import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.durability.program import started

pytestmark = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="elsewhere file names are always Unicode")


def ascii_locale(folder):
    return {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def latin_locale(folder):
    command = ["localedef", "-i", "en_US", "-f", "ISO-8859-1", str(folder / "latin")]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True, timeout=60).returncode:
        pytest.skip("no locale can be built here")
    return {"LC_ALL": "latin", "LOCPATH": str(folder)}


@pytest.mark.parametrize("locale", [ascii_locale, latin_locale])
def test_games_drafts_and_the_error_log_work_in_any_home_under_any_locale(tmp_path, locale):
    home = tmp_path / "Игры 東 é"
    home.mkdir()
    environ = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "EFSDESK_HOME"))}
    environ |= {"HOME": str(home), **locale(tmp_path)}
    for earlier in range(2):
        with started("tests.durability.visit", environ=environ) as process:
            seen = json.loads(process.stdout.read())
        assert home.name in seen.pop("told")
        assert seen == {"games": earlier, "drafts": earlier, "done": earlier + 1, "saved": True, "logged": True}
    assert (home / "Партия.efsgame").is_file()
