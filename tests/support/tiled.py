"""Small Tiled maps, written as Tiled writes them."""


def attributes_of(values):
    return " ".join(f'{name.rstrip("_")}="{value}"' for name, value in values.items())


def element(tag, *children, **attributes):
    return f"<{tag} {attributes_of(attributes)}>{''.join(children)}</{tag}>\n"


def properties(**values):
    return element("properties", *(element("property", name=n, value=v) for n, v in values.items()))


def layer(name, rows, *children, **attributes):
    """`rows` is a picture with a digit for each tile's number, or a list of rows."""
    rows = [list(row.replace(".", "0")) for row in rows.split()] if isinstance(rows, str) else rows
    data = element("data", ",".join(str(n) for row in rows for n in row), encoding="csv")
    return element(
        "layer", *children, data, name=name, width=len(rows[0]), height=len(rows), **attributes
    )


def thing(x, y, width=0, height=0, *children, **attributes):
    return element("object", *children, x=x, y=y, width=width, height=height, **attributes)


def objects(name, *listed, **attributes):
    return element("objectgroup", *listed, name=name, **attributes)


def tile(number, *children, shapes=(), **attributes):
    group = [element("objectgroup", *shapes)] if shapes else []
    return element("tile", *children, *group, id=number - 1, **attributes)


def tileset(*children, **attributes):
    usual = {"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16}
    return element("tileset", *children, **usual | attributes)


def tmx(*children, **attributes):
    usual = {
        "orientation": "orthogonal",
        "width": 5,
        "height": 3,
        "tilewidth": 16,
        "tileheight": 16,
    }
    return element("map", *children, **usual | attributes)
