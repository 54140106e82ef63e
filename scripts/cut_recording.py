"""Writes some frames of a DMAT recording, to check a trimmed clip against."""

import argparse
import importlib
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkers", help="the folder of motion.py, whose reader this uses")
    parser.add_argument("recording")
    parser.add_argument("part", type=Path)
    span = parser.add_mutually_exclusive_group(required=True)
    span.add_argument("--between", type=float, nargs=2, metavar="SECONDS")
    span.add_argument("--last", type=float, metavar="SECONDS")
    args = parser.parse_args()

    sys.path.insert(0, args.checkers)
    frames = importlib.import_module("motion").read_dmat(args.recording)
    times = frames[:, 0]
    start, end = args.between or (times[-1] - args.last, times[-1])
    kept = frames[(start <= times) & (times <= end)]
    args.part.write_bytes(f"0 0\n{len(kept)} {kept.shape[1]}\n".encode() + kept.astype("<f8").tobytes())


if __name__ == "__main__":
    main()
