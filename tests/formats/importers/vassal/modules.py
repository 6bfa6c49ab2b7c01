"""Writes modules and saved games as VASSAL does, sharing no code with the import."""

import io
from xml.sax.saxutils import escape

from PIL import Image, ImageDraw, ImageFont

from tests.helpers import zipped

DX, DY = 52, 60


def joined(separator, *parts):
    def item(text):
        quoted = text[:1] == "\\" or (text[:1] == text[-1:] == "'")
        text = text.replace(separator, "\\" + separator)
        return f"'{text}'" if quoted else text

    return separator.join(item(str(part)) for part in parts)


def piece(name, image="", traits=(), at=("null", 0, 0), id="null"):
    """`traits` are pairs of type and state, from the inside out."""
    type, state = joined(";", "piece", "", "", image, name), joined(";", *at, "")
    for own_type, own_state in traits:
        type, state = joined("\t", own_type, type), joined("\t", own_state, state)
    return "+/" + joined("/", id, type, state)


def layer(name, images, level, always=False):
    fields = [name, 2, "", "", 2, "", "", 2, "", "", "", 1, "false", 0, 0, ",".join(images), "", "true", name]
    return joined(";", "emb2", *fields, "", "", "false", "", 1, 1, str(always).lower()), str(level)


def mark(key, value):
    return f"mark;{key}", joined(",", value)


def slot(command, name="", kind="PieceSlot"):
    return f'<VASSAL.{kind} entryName="{name}">{escape(command)}</VASSAL.{kind}>'


def centre(column, row):
    """Of the hex with these numbers on a `board`."""
    return 30 + (column - 1) * DX, 30 + (row - 1) * DY + (column + 1) % 2 * DY // 2


def board(name="Field", zones="", more='image="map.png"'):
    numbering = '<VASSAL.HexGridNumbering stagger="false"/>'
    grid = f'<VASSAL.HexGrid dx="{DX}" dy="{DY}" x0="30" y0="30">{numbering}</VASSAL.HexGrid>'
    return f'<VASSAL.Board name="{name}" {more}><VASSAL.ZonedGrid>{zones}{grid}</VASSAL.ZonedGrid></VASSAL.Board>'


def window(name, boards, inside="", edge=0):
    picker = f"<VASSAL.BoardPicker>{boards}</VASSAL.BoardPicker>"
    return f'<VASSAL.Map mapName="{name}" edgeWidth="{edge}" edgeHeight="{edge}">{picker}{inside}</VASSAL.Map>'


def png(colour, size=(20, 20)):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return file.getvalue()


def counter_picture(ground, type, values, ink="black", name=""):
    image = Image.new("RGB", (150, 150), ground)
    pen = ImageDraw.Draw(image)
    if type:
        pen.rectangle((40, 30, 110, 76), outline=ink, width=4)
    for line in ((40, 76, 110, 30), (40, 30, 110, 76))[: {"cavalry": 1, "infantry": 2}.get(type, 0)]:
        pen.line(line, ink, 4)
    if type == "armor":
        pen.rounded_rectangle((52, 41, 98, 65), 12, outline=ink, width=4)
    if type == "artillery":
        pen.ellipse((67, 45, 83, 61), ink)
    pen.text((75, 115), values, ink, ImageFont.load_default(38), "mm", stroke_width=1)
    pen.text((75, 15), name, ink, ImageFont.load_default(18), "mm")
    image.reduce(2).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def saved_game(*commands, key=0x5A):
    """With no `key`, as the oldest versions wrote it."""
    text = joined("\x1b", "begin_save", joined("\x1b", *commands), "end_save").encode()
    if key is not None:
        text = f"!VCSK{key:02x}{text.translate(bytes(byte ^ key for byte in range(256))).hex()}"
    return zipped({"savedGame": text})


def write_module(path, body, files):
    build = f'<VASSAL.build.GameModule name="Game">{body}</VASSAL.build.GameModule>'
    path.write_bytes(zipped({"buildFile.xml": build, **files}))
    return path


def small_game(folder, *commands, more="", inside="", key=0x5A):
    """A field of 5 by 4 hexes with a track at its right, a chart, and the set-up "Dawn" with these commands."""
    track = '<VASSAL.Zone name="Turn track" path="270,0;330,0;330,240;270,240"/>'
    guards = piece("Guards 4-3", "red.png", [layer("Flip", ["pink 2-3.png"], -1), ("prototype;Redcoat", "")])
    redcoat = piece("", "", [mark("Side", "British")])
    body = f"""
        <VASSAL.PlayerRoster><entry>Solitaire</entry><entry>British</entry><entry>French</entry></VASSAL.PlayerRoster>
        <VASSAL.PrototypeDefinition name="Redcoat">{redcoat}</VASSAL.PrototypeDefinition>
        <VASSAL.PredefinedSetup name="Battles" isMenu="true">
          <VASSAL.PredefinedSetup name="Dawn" file="dawn.vsav" useFile="true"/>
        </VASSAL.PredefinedSetup>
        <VASSAL.PieceWindow name="Pieces">
          <VASSAL.ListWidget entryName="Foot">{slot(guards)}</VASSAL.ListWidget>
          <VASSAL.ListWidget entryName="French">{slot(piece("Hussars", "blue.png"))}</VASSAL.ListWidget>
          <VASSAL.ListWidget entryName="Markers">{slot(piece("Smoke", "grey.png"))}</VASSAL.ListWidget>
        </VASSAL.PieceWindow>
        {window("Main", board(zones=track), inside, edge=100)}
        {window("Reserves", '<VASSAL.Board name="Card" width="200" height="200"/>')}{more}"""
    files = {f"images/{colour}.png": png(colour) for colour in ("red", "blue", "grey")}
    files |= {"images/pink 2-3.png": png("pink"), "images/map.png": png("white", (330, 240))}
    files |= {"images/dot.png": png("black", (4, 4)), "dawn.vsav": saved_game(*commands, key=key)}
    return write_module(folder / "game.vmod", body, files)


def pictured_game(folder):
    """Five pieces whose names say nothing, in two colours, and three charts."""
    looks = {
        "u1": ("lightblue", "infantry", "4-4-6"),
        "u1-b": ("lightblue", "infantry", "2-2-6"),
        "u2": ("lightblue", "armor", "8-6-9"),
        "u3": ("burlywood", "cavalry", "2-7"),
        "u4": ("burlywood", "", ""),
    }
    files = {f"images/{name}.png": counter_picture(*look) for name, look in looks.items()}
    pieces = [
        piece(
            name,
            f"{name}.png",
            [layer("Flip", ["u1-b.png"], -1)] if name == "u1" else [],
            ("Main", *centre(n, n // 4 * 2 + 1)),
            n,
        )
        for n, name in enumerate(("u1", "u1", "u2", "u3", "u4"), 1)
    ]
    body = f"""{window("Main", board())}<VASSAL.PredefinedSetup name="Dawn" file="dawn.vsav"/>
        <VASSAL.Chart chartName="Terrain" fileName="tec.png"/><VASSAL.Chart chartName="Lost" fileName="no.png"/>
        <VASSAL.HtmlChart chartName="Combat" fileName="crt.html"/>"""
    files["crt.html"] = """<style>td {}</style><h1>Odds &amp; ends</h1>
        <table><tr><th rowspan=2>Die<th colspan=2>Odds<tr><td>1-1<td>2-1</table>"""
    files |= {"images/map.png": png("white", (330, 240)), "images/tec.png": png("green", (300, 200))}
    return write_module(folder / "pictured.vmod", body, files | {"dawn.vsav": saved_game(*pieces)})


def on_main(column, row):
    x, y = centre(column, row)
    return "Main", x + 100, y + 100


def guards(at, level=-1, id=1):
    return piece("Guards 4-3", "red.png", [layer("Flip", ["pink 2-3.png"], level), mark("Side", "British")], at, id)
