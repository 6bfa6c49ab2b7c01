import pytest

from tests.editor.conftest import hands  # noqa: F401
from tests.imports.helpers import draw_scan, run, scan_options


@pytest.fixture
def scanned(tmp_path, capsys):
    """A map whose board is scan.png beside it."""
    out, picture = tmp_path / "scan.map.toml", draw_scan(tmp_path / "scan.png")
    assert run(capsys, "import", "scan", picture, "-o", out, *scan_options(), "--opacity", "100")[0] == 0
    return out
