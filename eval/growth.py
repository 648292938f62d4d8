#!/usr/bin/env python3
"""Time one turn on a 10-node and a 200-node graph. The answer settles an unknown that was not asked."""

import argparse
import json
import tempfile
import time

from baseline import Json
from score import add_product_arguments, fixture, product

PLACES = ["Leeds", "York", "Hull", "Derby", "Bath", "Ely", "Ripon", "Wells", "Truro", "Perth"]
THINGS = ["roof", "boiler", "lift", "alarm", "gate", "fridge", "till", "sign", "drain", "stair"]
ANSWER = "No news on that. The insurer has confirmed in writing that flood damage is covered."


def case(size: int) -> Json:
    parts = [f"{thing} at the {place} shop" for place in PLACES for thing in THINGS][: (size - 3) // 2]
    unknowns = [{"id": f"u{n}", "label": f"When was the {part} last inspected?"} for n, part in enumerate(parts)]
    unknowns.insert(len(unknowns) // 2, {"id": "wanted", "label": "Does our insurance cover flooding?"})
    return {
        "situation": "We are checking that our shops are ready for the winter.",
        "options": [],
        "unknowns": [*unknowns, {"id": "asked", "label": "Has the grit been ordered?"}],
        "known": [{"id": f"k{n}", "label": f"The {part} is old"} for n, part in enumerate(parts)],
        "asked": "asked",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_product_arguments(parser)
    args = parser.parse_args()
    for size in (10, 200):
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(fixture(case(size)), file)
            file.flush()
            began = time.monotonic()
            state = product(args, "answer", file.name, "--text", ANSWER)
        seconds = round(time.monotonic() - began, 1)
        resolved = state["situationGraph"]["resolvedNodeIds"]
        print(json.dumps({"nodes": size, "seconds": seconds, "calls": state["turn"]["calls"], "resolved": resolved}))


if __name__ == "__main__":
    main()
