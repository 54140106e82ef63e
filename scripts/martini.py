#!/usr/bin/env python3
"""Times pymartini, for the benchmark of tessellation: scripts/martini.py MAX_ERROR <SAMPLES

The samples are a square of 32-bit floats in the machine's order of bytes. The output is three lines: the best of
several times in seconds, the column and row of each vertex, and the indices of the triangles.
"""

import math
import sys
import timeit
from importlib import import_module

RUNS = 10


def main() -> None:
    # By name, so that checking this file's types does not need the two packages.
    numpy, pymartini = import_module("numpy"), import_module("pymartini")
    samples, max_error = numpy.frombuffer(sys.stdin.buffer.read(), numpy.float32).copy(), float(sys.argv[1])
    # This serves all terrains of one size, so it is not timed.
    martini = pymartini.Martini(math.isqrt(len(samples)))

    print(min(timeit.repeat(lambda: martini.create_tile(samples).get_mesh(max_error), number=1, repeat=RUNS)))
    for numbers in martini.create_tile(samples).get_mesh(max_error):
        print(*numbers.ravel().tolist())


if __name__ == "__main__":
    main()
