#!/usr/bin/env python3
"""Score the `confidence` binary on a folder of cases. Prints a line for each case, then a JSON summary."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

import baseline
from baseline import Json

Checks = dict[str, bool]


def product(args: argparse.Namespace, *words: str) -> Any:
    env = {**os.environ, "OLLAMA_BASE_URL": args.url, "OLLAMA_MODEL": args.model}
    command = [args.bin, *words, "--json", *["--no-model"] * args.no_model]
    return json.loads(subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout)


def fixture(case: Json) -> Json:
    nodes = [{"id": "s1", "kind": "state", "status": "provisional", "label": case["situation"]}]
    nodes += [{**u, "kind": "unknown", "status": "unknown"} for u in case["unknowns"]]
    nodes += [{**k, "kind": "observation", "status": "known"} for k in case["known"]]
    links = [(k["id"], "s1", "supports") for k in case["known"]]
    links += [("d1" if case["options"] else "s1", u["id"], "depends_on") for u in case["unknowns"]]
    if case["options"]:
        nodes.append({"id": "d1", "kind": "unknown", "status": "unknown", "label": "Which option is better?"})
    for i, label in enumerate(case["options"], 1):
        nodes.append({"id": f"o{i}", "kind": "option", "status": "known", "label": label})
        links.append((f"o{i}", "d1", "contained_in"))
    edges = [{"fromNodeId": a, "toNodeId": b, "relationship": r} for a, b, r in links]
    graph = {
        "centralStatement": case["situation"],
        "nodes": nodes,
        "edges": edges,
        "activeUnknownNodeId": case["asked"],
    }
    return {"situationGraph": graph, "findings": []}


def turns(case: Json, args: argparse.Namespace) -> Checks:
    before, want = fixture(case), case["expect"]
    if args.baseline:
        state = baseline.answer(before, case["answer"], args.url, args.model)
    else:
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(before, file)
            file.flush()
            state = product(args, "answer", file.name, "--text", case["answer"])
    old = {node["id"] for node in before["situationGraph"]["nodes"]}
    nodes, edges = state["situationGraph"]["nodes"], state["situationGraph"]["edges"]
    resolved = {n["id"] for n in nodes if n["status"] == "resolved" and n["id"] in old}
    raised = [n for n in nodes if n["kind"] == "unknown" and n["id"] not in old and n.get("origin") != "engine"]
    disputed = {e[end] for e in edges if e["relationship"] == "contradicts" for end in ("fromNodeId", "toNodeId")}
    words = [str(n.get(key) or "") for n in nodes for key in ("label", "description", "value")]
    words += [source["quote"] for n in nodes for source in n.get("sources", [])]
    # A question that was not asked is closed, and a statement disputed, only by the person's click.
    offered = set(state["turn"].get("toConfirm") or [])
    earned = offered & ({*want["resolved"], *want["contradicts"]} - {case["asked"]})
    return {
        "accepted": state["turn"]["accepted"],
        "nothingWronglyClosed": resolved <= set(want["resolved"]),
        "closedWhatWasSettled": resolved | earned >= set(want["resolved"]),
        "newUnknowns": len(raised) == want["newUnknowns"],
        "conflicts": (disputed | offered) & {k["id"] for k in case["known"]} == set(want["contradicts"]),
        "wordsKept": all(any(keep.lower() in text.lower() for text in words) for keep in want["mustKeep"]),
        "neededNoConfirmation": offered == earned,
    }


def pairs(case: Json, args: argparse.Namespace) -> Checks:
    got = product(args, "compare", "--source", case["source"], "--a", case["a"], "--b", case["b"])
    same = case["expect"]["sameEvidenceNeeded"]
    return {
        "disagreement": bool(got["disagreement"]) == case["expect"]["disagree"],
        "evidence": got["sameEvidenceNeeded"] == same,
        "consequence": got["changesInformationNeededNext"] != same,
    }


def grounding(case: Json, args: argparse.Namespace) -> Checks:
    got = product(args, "ground", "--source", case["source"], "--interpretation", case["interpretation"])

    def places(parts: list[str]) -> set[int]:
        found = (re.search(rf"(?<!\w){re.escape(part)}(?!\w)", case["interpretation"]) for part in parts)
        return {i for match in found if match for i in range(*match.span())}

    supported, added, want = places(got["supportedBySource"]), places(got["addedByInterpretation"]), case["expect"]
    truly_supported = places(want["supported"])
    return {
        "noLeak": all(
            len(places([text]) & supported) < len(text) / 2 or places([text]) & added - supported
            for text in want["added"]
        ),
        "additionsFound": all(places([text]) & added for text in want["added"])
        if want["added"]
        else not got["addedByInterpretation"],
        "supportFound": len(truly_supported & supported - added) >= len(truly_supported) / 2,
    }


def retellings(case: Json, args: argparse.Namespace) -> Checks:
    """A sentence of the account stands exactly when `ground` finds nothing added."""

    def stands(sentence: str) -> bool:
        got = product(args, "ground", "--source", case["source"], "--interpretation", sentence)
        return not got["addedByInterpretation"]

    return {"soundPassed": stands(case["sound"]), "corruptStopped": not stands(case["corrupt"])}


def quantities(case: Json, args: argparse.Namespace) -> Checks:
    got = product(args, "quantities", "--text", case["text"])
    asks = any(q.get("ambiguous") for q in got)
    if case.get("ambiguous"):
        return {"read": asks, "noSilentMisread": asks or not got}

    def key(q: Json) -> tuple[Any, ...]:
        return Decimal(q["low"]), Decimal(q["high"]), q["unit"], q["per"]

    sure = [key(q) for q in got if not q.get("ambiguous")]
    want = [key(q) for q in case["expect"]]
    return {"read": not asks and Counter(sure) == Counter(want), "noSilentMisread": set(sure) <= set(want)}


SUITES = {suite.__name__: suite for suite in (turns, pairs, grounding, retellings, quantities)}


def add_product_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bin", default="target/release/confidence")
    parser.add_argument("--url", default=os.environ.get("OLLAMA_BASE_URL", "http://127.0.0.1:11434"))
    parser.add_argument("--model", default=os.environ.get("OLLAMA_MODEL", "granite2b"))
    parser.add_argument("--no-model", action="store_true", help="use the built-in reader alone")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--cases", type=Path, default=Path(__file__).resolve().parent / "cases" / "tuning")
    parser.add_argument("--count", type=int, help="only the first COUNT cases")
    add_product_arguments(parser)
    parser.add_argument("--baseline", action="store_true", help="turns only: score baseline.py in place of the binary")
    args = parser.parse_args()
    cases = [json.loads(line) for line in (args.cases / f"{args.suite}.jsonl").read_text().splitlines()][: args.count]
    held: Counter[str] = Counter()
    seconds = []
    for place, case in enumerate(cases):
        start = time.monotonic()
        try:
            checks = SUITES[args.suite](case, args)
        except subprocess.CalledProcessError as failure:
            print(case.get("id", place), failure.stderr.strip()[-200:], file=sys.stderr)
            checks = {"ran": False}
        seconds.append(time.monotonic() - start)
        held.update({name: int(ok) for name, ok in {**checks, "right": all(checks.values())}.items()})
        print(
            case.get("id", place),
            case.get("class", ""),
            f"{seconds[-1]:.1f}s",
            *[name for name, ok in checks.items() if not ok] or ["ok"],
            flush=True,
        )
    print(json.dumps({"cases": len(cases), **held, "medianSeconds": round(statistics.median(seconds), 2)}))


if __name__ == "__main__":
    main()
