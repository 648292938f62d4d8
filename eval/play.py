#!/usr/bin/env python3
"""Play whole investigations side by side, with someone else supplying the person's words. See docs/outcomes.md.

open   begins the cases of one kind, and prints what each person is asked.
step   takes {"ID": "an answer" | {"choose": "a button"} | {"end": true}} on standard input, and prints the same.
grade  takes {"ID": {"ending": "right" | "wrong" | "none", …}} on standard input.
report prints the tally, and writes the transcripts.
"""

import argparse
import json
import os
import subprocess
import sys
import time
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Move = str | Json

ADVISER = (
    "You are a practical adviser. Help the person find the cause of their problem, or make their choice. "
    "Ask exactly one short question in each reply, the one most worth answering, and write nothing else."
)
CONCLUDE = (
    "No more questions. In two sentences: what is the single most likely cause, or which option should I take and why?"
)


def chat(game: Json, move: Move, _: Path) -> Json:
    """The same model in a plain conversation."""
    is_last = not isinstance(move, str)
    messages = game.setdefault("messages", [{"role": "system", "content": ADVISER}])
    messages.append({"role": "user", "content": CONCLUDE if is_last else move})
    body = {"model": os.environ["OLLAMA_MODEL"], "messages": messages, "temperature": 0}
    body["max_tokens"] = 130 if is_last else 60
    address = os.environ["OLLAMA_BASE_URL"] + "/v1/chat/completions"
    request = urllib.request.Request(address, json.dumps(body).encode(), {"content-type": "application/json"})
    with urllib.request.urlopen(request) as response:
        messages.append({"role": "assistant", "content": json.load(response)["choices"][0]["message"]["content"]})
    return {"conclusion" if is_last else "question": messages[-1]["content"]}


def confidence(*words: str | Path) -> Json:
    binary = os.environ.get("CONFIDENCE_BIN", "target/release/confidence")
    done = subprocess.run([binary, *words, "--json"], capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr.strip().splitlines()[-1])
    state: Json = json.loads(done.stdout)
    return state


def engine(game: Json, move: Move, folder: Path) -> Json:
    """The product, through its command line."""
    before, typed, after = (folder / f"{game['id']}.{stage}.json" for stage in ("now", "typed", "next"))
    alone = [] if "OLLAMA_MODEL" in os.environ else ["--no-model"]
    if not game["turns"]:
        state = confidence("start", "--text", str(move), "-o", typed, *alone)
    elif isinstance(move, str):
        state = confidence("answer", before, "--text", move, "-o", typed, *alone)
    elif "choose" in move:
        state = confidence("act", before, "--action", json.dumps(game["buttons"][move["choose"]]), "-o", typed)
    else:
        state = confidence("show", before, "-o", typed)
    receipt = [
        f"{line['verb']}: {line['text']}".removesuffix(": ") for line in state.get("turn", {}).get("receipt", [])
    ]
    if not alone and not isinstance(move, str) and "choose" in move:
        state = confidence("read", typed, "-o", after)
        after.replace(typed)
    typed.replace(before)
    question = state["selectedQuestion"] or {}
    game["buttons"] = {it["label"]: it["action"] for it in question.get("choices", []) + question.get("waysOut", [])}
    shown = {"receipt": receipt, "kind": question.get("kind"), "question": question.get("text")}
    shown["buttons"] = list(game["buttons"])
    if question.get("kind") in ("trial", "sufficiency", None) or is_end(move):
        shown |= standing(state)
    return shown


def is_end(move: Move) -> bool:
    return not isinstance(move, str) and "end" in move


def standing(state: Json) -> Json:
    labels = {node["id"]: node["label"] for node in state["situationGraph"]["nodes"]}
    if decision := state["decision"]:
        totals = {labels[it["optionId"]]: sorted({it["low"], it["high"]}) for it in decision["totals"] or []}
        return {"leaning": labels.get(decision["leaning"]), "months": decision["horizonMonths"], "totals": totals}
    live = [f"{it['label']} ({it['standing']})" for it in state["explanations"] if it["standing"] != "ruled_out"]
    return {"shortlist": live[:3], "danger": state["danger"]}


def play(folder: Path, game: Json, move: Move) -> str:
    began = time.monotonic()
    try:
        shown = (chat if game["system"] == "chat" else engine)(game, move, folder)
    except (RuntimeError, KeyError) as error:
        return f"{game['id']} not taken: {error}"
    game["turns"].append({"said": move, **shown, "seconds": round(time.monotonic() - began, 1)})
    save(folder, game)
    asked = sum(turn.get("kind") not in ("confirm", "conflict") for turn in game["turns"])
    return f"{game['id']} [question {asked}] {json.dumps(shown, ensure_ascii=False)}"


def load(folder: Path, name: str) -> Json:
    game: Json = json.loads((folder / f"{name}.game.json").read_text())
    return game


def save(folder: Path, game: Json) -> None:
    (folder / f"{game['id']}.game.json").write_text(json.dumps(game, ensure_ascii=False))


def report(folder: Path, transcripts: Path) -> None:
    games = [json.loads(path.read_text()) for path in sorted(folder.glob("*.game.json"))]
    tally: Counter[str] = Counter(cases=len(games))
    for grade in (game.get("grade", {}) for game in games):
        tally[grade.get("ending", "ungraded")] += 1
        tally.update({name: int(count) for name, count in grade.items() if isinstance(count, int)})
    kept = ({name: game.get(name) for name in ("id", "grade", "turns")} for game in games)
    transcripts.write_text("".join(json.dumps(game, ensure_ascii=False) + "\n" for game in kept))
    print(json.dumps(tally))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("verb", choices=["open", "step", "grade", "report"])
    parser.add_argument("folder", type=Path, help="where one system's games are kept")
    parser.add_argument("file", type=Path, nargs="?", help="the cases to open, or the transcripts to write")
    parser.add_argument("--kind", choices=["why", "choice"], default="why")
    parser.add_argument("--system", choices=["engine", "chat"], default="engine")
    parser.add_argument("--at-once", type=int, default=1, help="how many games call the model together")
    args = parser.parse_args()
    if args.verb in ("open", "report") and not args.file:
        parser.error(f"{args.verb} needs a file")
    if args.verb == "report":
        return report(args.folder, args.file)
    if args.verb == "open":
        args.folder.mkdir(parents=True, exist_ok=True)
        cases = [case for case in map(json.loads, args.file.read_text().splitlines()) if case["kind"] == args.kind]
        moves = [({"id": case["id"], "system": args.system, "turns": []}, case["opening"]) for case in cases]
    else:
        moves = [(load(args.folder, name), move) for name, move in json.load(sys.stdin).items()]
    if args.verb == "grade":
        for game, grade in moves:
            save(args.folder, game | {"grade": grade})
        return None
    with ThreadPoolExecutor(args.at_once) as pool:
        for line in pool.map(lambda it: play(args.folder, *it), moves):
            print(line, flush=True)
    return None


if __name__ == "__main__":
    main()
