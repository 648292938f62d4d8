"""Turns the labelled data into pairs of texts, each with the right labels for the judgements made on it."""

import json
import random
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent.parent / "data"
KINDS = json.loads((DATA.parent / "kinds.json").read_text())
SETTLED = ["yes", "no", "value"]
# One line in this many is never trained on.
HELD_OUT = 16
# Enough of the other files that what they taught is not forgotten.
ASIDE = 0.1

Line = dict[str, Any]
Span = tuple[int, int]


@dataclass
class Example:
    context: list[str]
    words: str
    # For each kind that is judged of the whole pair, the labels that count as right.
    whole: dict[str, list[str]] = field(default_factory=dict)
    # For each kind that is judged of words, labelled spans. A later one overrides an earlier.
    spans: dict[str, list[tuple[Span, str]]] = field(default_factory=dict)
    # How often it is used in a pass, on average. Plain negatives are many, and some kinds are few.
    share: float = 1.0


def unmarked(text: str) -> tuple[str, list[tuple[Span, str]], list[Span]]:
    """The words alone, where each mark stood, and where each name did."""
    plain, marks, names = "", [], []
    mark, name = (0, ""), 0
    for piece in re.split(r"(\{[\w ,]+\||[}<>])", text):
        if piece.startswith("{") and piece.endswith("|"):
            mark = (len(plain), piece[1:-1])
        elif piece == "}" and mark[1]:
            marks.append(((mark[0], len(plain)), mark[1]))
            mark = (0, "")
        elif piece == "<" and mark[1]:
            name = len(plain)
        elif piece == ">" and mark[1]:
            names.append((name, len(plain)))
        else:
            plain += piece
    return plain, marks, names


def said(context: list[str], text: str, **whole: str) -> Example:
    """A person's words, with the role of each."""
    words, marks, names = unmarked(text)
    everything = (0, len(words))
    first_words = [(start, start + len(words[start:end].split(" ")[0])) for start, end in names]
    spans = {
        "role": [(everything, "fact"), *marks],
        "name": [(everything, "outside"), *((it, "inside") for it in names), *((it, "begins") for it in first_words)],
    }
    return Example(context, words, {"language": ["english"]} | {kind: [it] for kind, it in whole.items()}, spans)


def nearness(a: str, b: str) -> int:
    return len(set(re.findall(r"\w{4,}", a.lower())) & set(re.findall(r"\w{4,}", b.lower())))


def negatives(examples: list[Example], nearnesses: list[int], each_pass: float) -> list[Example]:
    """Shares out a turn's plain negatives, favouring those with words in common, which the product would check."""
    for example, near in zip(examples, nearnesses, strict=True):
        example.share = each_pass * (1 + 2 * near) / sum(1 + 2 * it for it in nearnesses)
    return examples


def answers(line: Line, has_marks: bool, share: float, each_pass: float) -> Iterator[Example]:
    """Each answer is used `share` times in a pass, and `each_pass` of its negatives of either kind."""
    for turn in line["turns"]:
        asked, doubt = line["unknowns"][turn["asked"]], turn.get("doubt")
        own = said([asked], turn["answer"], answer=turn["as"], doubt="none" if doubt is None else "voiced")
        own.share = share
        if has_marks:
            own.whole["danger"] = ["safe"]
        else:
            own.spans = {}
        yield own
        # The base model learnt to judge its second text by its first, so the pair is also read that way round.
        yield Example(
            [own.words], asked, {"reply": [turn["as"]]}, share=share * (1 if turn["as"] in ("yes", "no") else 0.6)
        )

        untouched, agreeing = [], []
        for place, other in enumerate(line["unknowns"]):
            if place in turn.get("also", []):
                yield Example([other, asked], own.words, {"other": SETTLED}, share=own.share)
            elif place == doubt:
                yield Example([other, asked], own.words, {"other": ["doubts"]}, share=1.2)
            elif place != turn["asked"]:
                untouched.append(Example([other, asked], own.words, {"other": ["untouched"]}))
        # Words may be added unasked, too.
        is_unasked = len(own.words) > 60 and random.Random(own.words).random() < 0.15
        saying = [own.words] if is_unasked else [asked, own.words]
        for place, known in enumerate(line["known"]):
            if place in turn.get("conflicts", []):
                yield Example(saying, known, {"conflict": ["conflicts"]})
            else:
                agreeing.append(Example(saying, known, {"conflict": ["agrees"]}))
        yield from negatives(untouched, [nearness(it.context[0], own.words) for it in untouched], each_pass)
        yield from negatives(agreeing, [nearness(it.words, f"{asked} {own.words}") for it in agreeing], each_pass)
        # Words that settle another question would settle it if they were added unasked, and in the same way.
        if turn["as"] in SETTLED and len(own.words) > 40 and not re.match(r"(?i)y[ea]|no", own.words):
            yield Example([asked], own.words, {"other": [turn["as"]]}, share=0.1)
        elif turn["as"] not in SETTLED:
            yield Example([asked], own.words, {"other": ["untouched", "doubts"]}, share=0.1)


def played(line: Line) -> Iterator[Example]:
    """Each turn is held against the questions still to come, and against all that was said before it."""
    opening = said([], line["opening"], aim=line["aim"], danger="safe")
    yield opening
    questions = [turn["q"] for turn in line["turns"]]
    known = sentences(opening.words)
    for place, turn in enumerate(line["turns"]):
        also, doubt = [it - place for it in turn.get("also", [])], "new" if turn.get("doubt") else None
        alone = {"asked": 0, "answer": turn["a"], "as": turn["as"], "also": also, "doubt": doubt}
        yield from answers({"unknowns": questions[place:], "known": known, "turns": [alone]}, True, 1.2, 0.8)
        words = unmarked(turn["a"])[0]
        known = [*known, f"{turn['q']} {words}"] if place % 3 == 0 else known + sentences(words)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", text)


def remarks(line: Line, questions: list[str]) -> Iterator[Example]:
    """Danger and other languages are rare, and turn up in answers too, so they are also put after questions."""
    chosen = random.Random(line["text"])
    is_rare = line.get("danger") or line.get("foreign")
    contexts = [[], *([chosen.choice(questions)] for _ in range(3 if line.get("danger") else 1))]
    for context in contexts if is_rare else contexts[:1] if "aim" in line else [chosen.choice(contexts)]:
        example = said(context, line["text"], danger="danger" if line.get("danger") else "safe")
        if "aim" in line and not context:
            example.whole["aim"], example.share = [line["aim"]], 1.2
        yield Example(context, line["text"], {"language": ["foreign"]}, share=0.6) if line.get("foreign") else example


def figures(line: Line) -> Iterator[Example]:
    words, marks, _ = unmarked(line["text"])
    asked = [line["asked"]] if line.get("asked") else []
    yield Example(asked, words, spans={"sum": [(span, mark.split(" ")[0]) for span, mark in marks]}, share=1.5)
    whose, what = line.get("asksFor") or (None, "other")
    for place, option in enumerate(line["options"]):
        for (start, end), mark in marks:
            is_its = str(place) in re.findall(r"\d", mark)
            # A sum that stands alone is nearly always for the option that was asked about.
            share = 0.3 if len(marks) == 1 and is_its == (whose == place) else 0.9
            claim = f"The {words[start:end]} is for: {option}"
            yield Example([*asked, words], claim, {"owner": ["its" if is_its else "another"]}, share=share)
        if asked:
            yield Example([option], asked[0], {"asksFor": [what if whose == place else "other"]}, share=0.25)


def trials(line: Line) -> Iterator[Example]:
    """The network is far better at whether one text bears out another than at naming a subject."""
    for trade, subject in KINDS["trade"]["subjects"].items():
        is_it = trade == line["trade"]
        yield Example(
            [line["text"]],
            f"This involves {subject}.",
            {"trade": ["yes" if is_it else "no"]},
            share=1.5 if is_it else 0.2,
        )


def grounding(line: Line) -> Iterator[Example]:
    for retelling in line["retellings"]:
        words, marks, _ = unmarked(retelling)
        whole = {"retelling": ["added" if marks else "supported"]}
        yield Example([line["source"]], words, whole, {"word": [((0, len(words)), "supported"), *marks]}, 0.8)


def claims(line: Line) -> Iterator[Example]:
    for label in ("same", "opposite", "degree", "different"):
        for other in line.get(label, []):
            yield Example([line["a"]], other, {"claims": [label]}, share=0.35)
            yield Example([other], line["a"], {"claims": [label]}, share=0.35)


def clues(line: Line) -> Iterator[Example]:
    for label in ("for", "against", "neither"):
        yield from (Example([clue], line["cause"], {"bearing": [label]}) for clue in line.get(label, []))


def replies(line: Line) -> Iterator[Example]:
    kind = "enough" if line["as"] in ("enough", "more") else "mending"
    yield Example([line["asked"]], unmarked(line["answer"])[0], {kind: [line["as"]]}, share=1.5)


def read(name: str) -> list[Line]:
    return [json.loads(text) for text in (DATA / name).read_text(encoding="utf-8").splitlines()]


def is_held_out(line: Line) -> bool:
    key = line.get("situation") or line.get("opening") or line.get("options") or line
    return zlib.crc32(json.dumps(key).encode()) % HELD_OUT == 0


def load(focus: list[str]) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and those to check on. With files to focus on, the others are drawn less often."""
    questions = [it for line in read("answers-whys-home.jsonl") for it in line["unknowns"]]
    layouts: dict[str, Callable[[Line], Iterator[Example]]] = {
        "answers-invented": lambda line: answers(line, False, 0.3, 0.12),
        "answers": lambda line: answers(line, True, 0.6, 0.3),
        "answers-conflicts": lambda line: answers(line, True, 0.6, 1.0),
        "openings": lambda line: remarks(line, questions),
        "remarks": lambda line: remarks(line, questions),
        **{it.__name__: it for it in (played, figures, trials, grounding, claims, clues, replies)},
    }
    train: list[Example] = []
    check: list[Example] = []
    for path in sorted(DATA.glob("*.jsonl")):
        layout = layouts.get(path.stem) or layouts[path.stem.split("-")[0]]
        for line in read(path.name):
            examples = list(layout(line))
            if is_held_out(line):
                check += examples
            else:
                is_aside = focus and path.stem not in focus
                train += [replace(it, share=it.share * ASIDE) for it in examples] if is_aside else examples
    return train, check
