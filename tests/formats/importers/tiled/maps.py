"""Small Tiled maps."""

TILESET = '<tileset firstgid="1"><tile id="0" class="Grass"/><tile id="1" type="Forest"/></tileset>'


def layer(data="<data encoding='csv'>1,2,0,\n2,3,1</data>", more="name='Ground' width='3' height='2'"):
    return f"<layer {more}>{data}</layer>"


def tmx(body, axis="x", index="odd", tileset=TILESET):
    return f'<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}">{tileset}{body}</map>'
