#!/usr/bin/env python3
"""Holds `gabion collide` to brute force: seeded rays and moves in an OBJ mesh, against every one of its triangles.

Usage: check_collide.py MESH.obj [--closed]

In a closed mesh, the mover also starts inside and must stay there. `gabion` must be on the PATH.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Answer = dict[str, Any]

STEP = 1 / 65536
RAYS = 2000
WALKS = 60
MOVES_A_WALK = 50


def snapped(points: Floats) -> Floats:
    """The nearest points of the lattice, on which doubles are all but exact."""
    return np.round(points / STEP) * STEP


def read_triangles(path: Path) -> Floats:
    vertices: list[list[float]] = []
    faces: list[list[int]] = []
    for words in map(str.split, path.read_text().splitlines()):
        if words[:1] == ["v"]:
            vertices.append([float(word) for word in words[1:4]])
        elif words[:1] == ["f"]:
            corners = [int(word.split("/")[0]) - 1 for word in words[1:]]
            faces += [[corners[0], *corners[at : at + 2]] for at in range(1, len(corners) - 1)]
    return np.array(vertices)[faces]


def bake(triangles: Floats, folder: Path, scale: str) -> Path:
    """The command gets triangles and no polygons, since those can be cut in several ways."""
    mesh, world = folder / "mesh.obj", folder / "world.gcol"
    with mesh.open("w") as out:
        for corners in triangles.tolist():
            print(*(f"v {x} {y} {z}" for x, y, z in corners), "f -3 -2 -1", sep="\n", file=out)
    subprocess.check_output(["gabion", "collide", "bake", str(mesh), "-o", str(world), "--scale", scale])
    return world


def dot(a: Floats, b: Floats) -> Floats:
    products: Floats = np.einsum("...i,...i", a, b)
    return products


class Mesh:
    def __init__(self, triangles: Floats) -> None:
        corners = snapped(triangles)
        edges = np.roll(corners, -1, axis=1) - corners
        normals = np.cross(edges[:, 0], edges[:, 1])
        has_area = normals.any(axis=1)
        self.corners, self.edges = corners[has_area], edges[has_area]
        self.normals = normals[has_area] / np.linalg.norm(normals[has_area], axis=1, keepdims=True)
        self.offsets = dot(self.normals, self.corners[:, 0])
        self.inwards = np.cross(self.normals[:, None], self.edges)
        self.lows, self.highs = self.corners.min(axis=1), self.corners.max(axis=1)
        self.low, self.high = self.lows.min(axis=0), self.highs.max(axis=0)
        self.side = float((self.high - self.low).max())

    def crossings(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        """The fractions at which a segment meets triangles, in order, and how fast it nears each one's plane."""
        rises, heights = self.normals @ (end - start), self.offsets - self.normals @ start
        near = np.flatnonzero((heights * rises >= 0) & (abs(heights) <= abs(rises)) & (rises != 0))
        fractions = heights[near] / rises[near]
        points = start + fractions[:, None] * (end - start)
        is_met = (dot(points[:, None] - self.corners[near], self.inwards[near]) >= 0).all(axis=1)
        order = np.argsort(fractions[is_met])
        return fractions[is_met][order], abs(rises[near][is_met][order])

    def holds(self, point: Floats) -> bool:
        return len(self.crossings(point, point + self.side * np.array([1.31, 0.77, 1.13]))[0]) % 2 == 1

    def overlaps(self, centre: Floats, half: Floats) -> bool:
        """Whether none of the thirteen axes parts a box from some triangle."""
        near = ((self.lows < centre + half) & (self.highs > centre - half)).all(axis=1)
        across = np.cross(self.edges[near][:, :, None], np.eye(3)).reshape(-1, 9, 3)
        axes = np.concatenate([self.normals[near][:, None], across], axis=1)
        shadows, reach = np.einsum("tai,tci->tac", axes, self.corners[near] - centre), abs(axes) @ half
        is_apart = ((shadows.min(axis=2) >= reach) | (shadows.max(axis=2) <= -reach)) & (reach > 0)
        return not is_apart.any(axis=1).all()


def replay(world: Path, orders: Iterable[tuple[str, Floats]], *flags: str) -> list[Answer]:
    with tempfile.NamedTemporaryFile("w") as script:
        for verb, numbers in orders:
            print(verb, *numbers.ravel().tolist(), file=script)
        script.flush()
        output = subprocess.check_output(["gabion", "collide", "replay", str(world), script.name, "--json", *flags])
    return [json.loads(line) for line in output.splitlines()]


def ray_faults(mesh: Mesh, world: Path, random: np.random.Generator) -> Iterator[str]:
    """Every fourth ray is drawn out to far past the range."""
    rays = random.uniform(mesh.low - mesh.side / 8, mesh.high + mesh.side / 8, (RAYS, 2, 3))
    rays[::4, 1] += (rays[::4, 1] - rays[::4, 0]) * 1e6
    rays = snapped(rays)
    answers = replay(world, [("ray", ray) for ray in rays])
    for ray, answer in zip(rays, answers, strict=True):
        (fractions, rises), found = mesh.crossings(ray[0], ray[1]), answer["fraction"]
        if found is None or len(fractions) == 0:
            agrees = found is None and len(fractions) == 0
        else:
            agrees = abs(found - fractions[0]) * rises[0] <= 2 * STEP
        if not agrees:
            yield f"ray {ray.tolist()}: the fraction is {found}, and by brute force {fractions[:1]}"
    hits = sum(answer["fraction"] is not None for answer in answers)
    print(f"{RAYS} rays, of which {hits} hit", end="; ")
    if hits < RAYS / 10:
        yield "too few rays hit to show anything"


def starts(mesh: Mesh, half: Floats, is_closed: bool, random: np.random.Generator) -> Iterator[Floats]:
    """In a level they lie just over a triangle, and often in one. In a closed mesh they are free, and inside."""
    while True:
        if not is_closed:
            yield mesh.corners[random.integers(len(mesh.corners))].mean(axis=0) + [0, half[1], 0]
        elif mesh.holds(point := random.uniform(mesh.low, mesh.high)) and not mesh.overlaps(point, 1.1 * half):
            yield point


def move_faults(mesh: Mesh, world: Path, is_closed: bool, random: np.random.Generator) -> Iterator[str]:
    half = snapped(np.array([1.0, 3.0, 1.0]) * mesh.side / 300)
    orders: list[tuple[str, Floats]] = []
    for _, start in zip(range(WALKS), starts(mesh, half, is_closed, random), strict=False):
        speeds = mesh.side * 10 ** random.uniform(-3, 1 if is_closed else -1, (MOVES_A_WALK, 1))
        orders += [
            ("place", start),
            *(("move", way) for way in speeds * random.normal([0, -0.3, 0], 1, (len(speeds), 3))),
        ]
    answers = replay(world, orders, "--size", ",".join(map(str, 2 * half)))
    was_free = False
    for answer in answers:
        position, where = np.array(answer["position"]), f"order {answer['line']}, at {answer['position']}"
        if answer["order"] == "move" and was_free and (answer["stuck"] or answer["escaped"]):
            yield f"{where}: a free mover found itself inside something"
        was_free = not answer["stuck"]
        if was_free and mesh.overlaps(position, half):
            yield f"{where}: the mover ends inside a triangle"
        if is_closed and not mesh.holds(position):
            yield f"{where}: the mover has left the mesh"
    touches = sum(any(answer[side] for side in ["ground", "wall", "ceiling"]) for answer in answers)
    print(f"{len(answers)} places and moves, of which {touches} touch and {sum(a['stuck'] for a in answers)} are stuck")
    if touches < len(answers) / 10:
        yield "too few moves touch anything to show anything"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mesh", type=Path)
    parser.add_argument("--closed", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", default="1", help="bakes a wrong world, to show that the check can fail")
    args = parser.parse_args()
    triangles = read_triangles(args.mesh)
    mesh, random = Mesh(triangles), np.random.default_rng(args.seed)
    print(args.mesh.name, end=": ")
    with tempfile.TemporaryDirectory() as folder:
        world = bake(triangles, Path(folder), args.scale)
        faults = [*ray_faults(mesh, world, random), *move_faults(mesh, world, args.closed, random)]
    for fault in faults:
        print(fault)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
