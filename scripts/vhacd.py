#!/usr/bin/env python3
"""Times V-HACD 4 on one thread, for the benchmark of shapes: scripts/vhacd.py MAX_HULLS <MESH

A mesh is two lines: the coordinates of its vertices, and the indices of its triangles. The output is a line with the
seconds that passed and the processor's seconds on all threads, and then the hulls as meshes.
"""

import sys
import time
from importlib import import_module


def main() -> None:
    # By name, so that checking this file's types does not need the two packages.
    numpy, vhacdx = import_module("numpy"), import_module("vhacdx")
    vertices = numpy.array(input().split(), numpy.float64).reshape(-1, 3)
    triangles = numpy.array(input().split(), numpy.uint32).reshape(-1, 3)
    # It takes each face with its count of corners first.
    faces = numpy.insert(triangles, 0, 3, axis=1).ravel()

    started, processor_started = time.perf_counter(), time.process_time()
    hulls = vhacdx.compute_vhacd(vertices, faces, maxConvexHulls=int(sys.argv[1]), asyncACD=False)
    print(time.perf_counter() - started, time.process_time() - processor_started)
    for hull_vertices, hull_triangles in hulls:
        print(*hull_vertices.ravel())
        print(*hull_triangles.ravel())


if __name__ == "__main__":
    main()
