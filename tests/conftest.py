"""No test needs a display, and none touches the user's own folders."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

# These send signals, limit file sizes and change locales.
collect_ignore = [] if os.name == "posix" else ["durability"]

# At Python's usual rate, the collector walks every module and cached scenario over and over.
gc.set_threshold(10_000, 10, 20)

# Property tests try the same examples in every run, and a slow machine fails none of them.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch, request):
    """Where the program keeps settings and autosaves in this test. It does not exist until something is saved."""
    home = tmp_path_factory.getbasetemp() / "homes" / f"{abs(hash(request.node.nodeid)):x}"
    monkeypatch.setenv("EFSDESK_HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(home / name.lower()))
    return home


@pytest.fixture
def scanned(tmp_path, capsys):
    """A map whose board is scan.png beside it."""
    from tests.formats.importers.helpers import draw_scan, scan_options
    from tests.helpers import run

    out, picture = tmp_path / "scan.map.toml", draw_scan(tmp_path / "scan.png")
    assert run(capsys, "import", "scan", picture, "-o", out, *scan_options(), "--opacity", "100")[0] == 0
    return out
