"""Joins the .json tiles of one tessellation into one mesh, in which vertices at the very same place are one."""

import argparse
import json
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("joined", type=Path)
    parser.add_argument("tiles", type=Path, nargs="+")
    args = parser.parse_args()

    tiles = [json.loads(path.read_bytes()) for path in args.tiles]
    columns, rows = tiles[0]["tiles"]
    if sorted(tile["tile"] for tile in tiles) != [[column, row] for column in range(columns) for row in range(rows)]:
        parser.error(f"these are not the {columns} by {rows} tiles of one grid")

    numbers: dict[tuple[float, float], int] = {}
    triangles: list[list[int]] = []
    for tile in tiles:
        renumbered = [numbers.setdefault((x, y), len(numbers)) for x, y in tile["vertices"]]
        triangles += ([renumbered[corner] for corner in triangle] for triangle in tile["triangles"])

    mesh = {key: tiles[0][key] for key in ("version", "cell_size", "origin", "root_size")}
    mesh |= {key: [item for tile in tiles for item in tile[key]] for key in ("regions", "cells", "levels")}
    args.joined.write_text(json.dumps(mesh | {"vertices": list(numbers), "triangles": triangles}))


if __name__ == "__main__":
    main()
