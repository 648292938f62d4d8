#!/usr/bin/env python3
"""Run `confidence understanding --live` on the late-orders checkpoints and on each investigation in a file.

Prints a JSON line for each account, then a summary. The checks here share no code with the product's own.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from baseline import Json
from score import add_product_arguments, product

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


def fixture(case: Json) -> Json:
    nodes = [{"id": "s1", "kind": "state", "status": "provisional", "label": case["situation"]}]
    nodes += [{"id": f"u{i}", "kind": "unknown", "status": "unknown", "label": it} for i, it in enumerate(case["open"])]
    nodes += [{"id": f"o{i}", "kind": "option", "status": "known", "label": it} for i, it in enumerate(case["options"])]
    findings = [
        {
            "id": f"f{i}",
            "contributionId": f"c{i}",
            "text": said["text"],
            "answers": said.get("question"),
            "hedged": said.get("hedged", False),
        }
        for i, said in enumerate(case["said"])
    ]
    return {
        "situationGraph": {"centralStatement": case["situation"], "nodes": nodes, "edges": []},
        "findings": findings,
    }


def numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in re.findall(r"\d+(?:[,.]\d+)*", text)}


def study(name: str, source: Json, got: Json) -> Json:
    nodes = source["situationGraph"]["nodes"]
    words = {node["id"]: node["label"] for node in nodes if node["status"] in ("known", "supported")}
    given = [finding for finding in source["findings"] if finding["id"] in got["findingIds"]]
    words |= {finding["id"]: f"{finding.get('answers') or ''} {finding['text']}" for finding in given}
    sentences, account = got["sentences"], got["currentUnderstanding"]
    cited = {cite for sentence in sentences for cite in sentence["cites"]}
    evidence = [" ".join(words.get(cite, "") for cite in sentence["cites"]) for sentence in sentences]
    still_open = [node["label"].rstrip("?").lower() for node in nodes if node["status"] == "unknown"]
    counts = {
        "sentences": len(sentences),
        "plain": sum(sentence["plain"] for sentence in sentences),
        "uncited": sum(not sentence["cites"] for sentence in sentences),
        "findings": len(given),
        "covered": sum(finding["id"] in cited for finding in given),
        "citedFromLater": len(cited - words.keys()),
        "inventedNumbers": sum(
            len(numbers(it["text"]) - numbers(said)) for it, said in zip(sentences, evidence, strict=True)
        ),
        "openQuestions": sum(question in account.lower() for question in still_open),
    }
    return {"id": name, "account": account, "counts": counts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("investigations", type=Path)
    add_product_arguments(parser)
    args = parser.parse_args()
    total: Counter[str] = Counter()

    def report(name: str, source: Json, *more: str) -> None:
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(source, file)
            file.flush()
            got = product(args, "understanding", "--file", file.name, "--live", "--include-output", *more)
        result = study(name, source, got)
        total.update(result["counts"])
        print(json.dumps(result, ensure_ascii=False), flush=True)

    late_orders = json.loads((FIXTURES / "late-orders.json").read_text())
    manifest = str(FIXTURES / "late-orders.checkpoints.json")
    for checkpoint in range(4):
        report(f"checkpoint {checkpoint}", late_orders, "--checkpoint", str(checkpoint), "--manifest", manifest)
    for line in args.investigations.read_text().splitlines():
        case = json.loads(line)
        report(case["id"], fixture(case))
    print(json.dumps(total))


if __name__ == "__main__":
    main()
