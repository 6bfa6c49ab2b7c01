"""A disk that refuses writes."""

from contextlib import contextmanager

import pytest


@contextmanager
def full_disk(folder):
    """Any write fails after its first few thousand bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
