import io
import zipfile
from contextlib import closing

import pytest

from efsdesk.formats import FileError
from efsdesk.formats.archives import Zip


def packed(name, data, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def test_a_name_reads_alike_from_windows_and_macos():
    unflagged = packed("maps\\Bruxxcke.txt", "x").replace(b"xx", "\u0308".encode())
    with closing(Zip(io.BytesIO(unflagged), "a.zip")) as archive:
        assert archive.read("maps/Brücke.txt", 1) == b"x"


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_garbled_member_is_a_file_error_however_it_is_packed(method):
    data = packed("a", bytes(range(256)), method)
    garbled = data[:45] + b"\xff" * 20 + data[65:]
    with closing(Zip(io.BytesIO(garbled), "a.zip")) as archive, pytest.raises(FileError, match="damaged"):
        archive.read("a", 256)


def test_a_member_past_its_limit_is_refused():
    with closing(Zip(io.BytesIO(packed("a", "xx")), "a.zip")) as archive, pytest.raises(FileError, match="limit"):
        archive.read("a", 1)
