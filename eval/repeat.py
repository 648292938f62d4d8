#!/usr/bin/env python3
"""Answer each of the first few turns three times over, and count the cases whose three graphs are the same."""

import argparse
import json
import tempfile
from pathlib import Path

from baseline import Json
from score import add_product_arguments, fixture, product


def graph(case: Json, args: argparse.Namespace) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(fixture(case), file)
        file.flush()
        return json.dumps(product(args, "answer", file.name, "--text", case["answer"])["situationGraph"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", type=Path)
    parser.add_argument("--count", type=int, default=16)
    add_product_arguments(parser)
    args = parser.parse_args()
    cases = [json.loads(line) for line in args.turns.read_text().splitlines()][: args.count]
    # Each run has its own order, so that the server's cache holds something else when a case begins.
    orders = [cases, cases[::-1], cases[1::2] + cases[::2]]
    runs = [{case["id"]: graph(case, args) for case in order} for order in orders]
    differing = [case["id"] for case in cases if len({run[case["id"]] for run in runs}) > 1]
    print(json.dumps({"cases": len(cases), "differing": differing}))


if __name__ == "__main__":
    main()
