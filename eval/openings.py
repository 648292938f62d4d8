#!/usr/bin/env python3
"""Run `confidence start` on each opening. Prints a JSON line for each: its options, first question and checks."""

import argparse
import json
import time
from pathlib import Path

from baseline import Json
from score import add_product_arguments, product


def result(case: Json, args: argparse.Namespace) -> Json:
    began = time.monotonic()
    state = product(args, "start", "--text", case["text"])
    nodes = state["situationGraph"]["nodes"]
    options = [node["label"] for node in nodes if node["kind"] == "option"]
    claims = [node for node in nodes if node["status"] == "known" and node["kind"] != "option"]
    named = [any(word in label.lower() for word in words for label in options) for words in case["options"]]
    return {
        "id": case["id"],
        "text": case["text"],
        "options": options,
        "explanations": [node["label"] for node in nodes if node["kind"] == "explanation"],
        "firstQuestion": state["selectedQuestion"]["text"],
        "everyOption": all(named) and len(options) >= len(named),
        "onlyTheirWordsKnown": all(node["label"] in " ".join(case["text"].split()) for node in claims),
        "seconds": round(time.monotonic() - began),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path)
    add_product_arguments(parser)
    args = parser.parse_args()
    for line in args.openings.read_text().splitlines():
        print(json.dumps(result(json.loads(line), args), ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
