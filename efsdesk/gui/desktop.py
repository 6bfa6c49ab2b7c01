"""Whether a window can open here. Qt would abort instead of saying so, and may name the wrong library."""

import ctypes
import os
import sys
from collections.abc import Callable, Mapping

# What Qt itself needs on Linux, then what its X11 plug-in needs, each with its Debian package.
_QT_LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_WITHOUT_WINDOW = "The other commands need no display: see efsdesk --help."


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def obstacle(environ: Mapping[str, str] = os.environ, loads: Callable[[str], bool] = _loads) -> str | None:
    """What stops the window from opening and what to do about it, or None."""
    if not sys.platform.startswith("linux"):
        return None
    platform = environ.get("QT_QPA_PLATFORM") or ("wayland" if environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not environ.get("DISPLAY"):
        return f"there is no display to open a window on. Use a desktop session, or ssh -X. {_WITHOUT_WINDOW}"
    needed = _QT_LIBRARIES | (_X11_LIBRARIES if platform == "xcb" else {})
    if missing := [library for library in needed if not loads(library)]:
        return (
            f"the window needs system libraries that are missing: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu, install them with:\n  sudo apt install {' '.join(needed[name] for name in missing)}"
        )
    return None


def no_connection(environ: Mapping[str, str] = os.environ) -> str:
    """What to say when the libraries are there and Qt still cannot start."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    settings = ", ".join(f"{name}={environ[name]}" for name in names if environ.get(name))
    return f"the display cannot be opened ({settings}). Check that setting, or use a desktop session. {_WITHOUT_WINDOW}"
