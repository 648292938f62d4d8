#!/usr/bin/env python3
"""Score and time the product and the baseline on the same turns. Prints a JSON line for each, then a summary.

They take turns in blocks, since a machine's speed drifts. Each block opens with an untimed case, so that the server
holds that design's instructions, as it would in use.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

from baseline import Json
from score import add_product_arguments, turns

BLOCK = 16
WARM_UP: Json = {
    "id": "warm-up",
    "situation": "The gate sticks.",
    "options": [],
    "unknowns": [{"id": "u1", "label": "Is it locked?"}],
    "known": [],
    "asked": "u1",
    "answer": "No.",
    "expect": {"resolved": ["u1"], "newUnknowns": 0, "contradicts": [], "mustKeep": []},
}


def timed(case: Json, design: str, args: argparse.Namespace) -> Json:
    began = time.monotonic()
    checks = turns(case, argparse.Namespace(**vars(args), baseline=design == "baseline"))
    failed = [name for name, ok in checks.items() if not ok]
    return {"id": case["id"], "design": design, "seconds": round(time.monotonic() - began, 2), "failed": failed}


def summary(results: list[Json]) -> Json:
    return {
        "cases": len(results),
        "right": sum(not result["failed"] for result in results),
        "wrongClosures": sum("nothingWronglyClosed" in result["failed"] for result in results),
        "rejected": sum("accepted" in result["failed"] for result in results),
        "medianSeconds": round(statistics.median(result["seconds"] for result in results), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", type=Path)
    parser.add_argument("--compared", type=int, help="run the baseline on only this many, and compare on those")
    add_product_arguments(parser)
    args = parser.parse_args()
    cases = [json.loads(line) for line in args.turns.read_text().splitlines()]
    todo = {"product": cases, "baseline": cases[: args.compared]}
    results: dict[str, list[Json]] = {design: [] for design in todo}
    for start in range(0, len(cases), BLOCK):
        for design, done in results.items():
            if block := todo[design][start : start + BLOCK]:
                timed(WARM_UP, design, args)
            for case in block:
                done.append(timed(case, design, args))
                print(json.dumps(done[-1]), flush=True)
    baseline = summary(results["baseline"])
    compared = summary(results["product"][: args.compared])
    ratio = round(baseline["medianSeconds"] / compared["medianSeconds"], 2)
    product = summary(results["product"])
    print(json.dumps({"product": product, "compared": compared, "baseline": baseline, "timesAsFast": ratio}))


if __name__ == "__main__":
    main()
