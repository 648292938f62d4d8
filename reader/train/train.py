"""Trains the reader on ../data, and writes its difference from the base model. `./dev train` runs it."""

import argparse
import json
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import torch
from examples import KINDS, Example, load
from network import Network
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

READER = Path(__file__).parent.parent
# The outputs of the head for whole pairs, and of the head for words.
OUTPUTS = tuple(
    [(kind, label) for kind, it in KINDS.items() if it.get("onWords", False) == on_words for label in it["labels"]]
    for on_words in (False, True)
)
# These begin as the base's own outputs: contradiction, entailment and neutral.
HEAD_START = [
    "answer.no reply.no other.no conflict.conflicts retelling.added claims.opposite bearing.against",
    "answer.yes reply.yes other.yes retelling.supported claims.same bearing.for owner.its trade.yes",
    "answer.elsewhere reply.elsewhere other.untouched conflict.agrees claims.different bearing.neither owner.another "
    "trade.no",
]
COMMONEST_PIECES, LONGEST, BATCH_PIECES = 33_000, 256, 800
# How firmly a refitted head is held to what it was.
HOLD = 3.0


@dataclass
class Encoded:
    pieces: list[int]
    # The kind, the place of the piece (0 for the whole pair), the right labels, and the weight in the loss.
    targets: list[tuple[str, int, list[str], float]]
    share: float


def texts(example: Example) -> tuple[str, str]:
    view = KINDS[next(iter(example.whole | example.spans))]["view"]
    return f"{view}: {' / '.join(example.context)}".strip(), example.words


def prune(base: Path, examples: list[Example]) -> tuple[list[int], Tokenizer]:
    """Keeps the commonest word pieces, those that the data often uses, and the letters that spell any other word."""
    spec = json.loads((base / "tokenizer.json").read_text(encoding="utf-8"))
    encoded = Tokenizer.from_str(json.dumps(spec)).encode_batch(sorted({it.words for it in examples}))
    used = Counter(piece for it in encoded for piece in set(it.ids))
    vocabulary = spec["model"]["vocab"]

    def is_letter(piece: str) -> bool:
        return len(piece) == 1 and (ord(piece) < 0x180 or 0x2010 <= ord(piece) < 0x20D0)

    kept = [at for at, (it, _) in enumerate(vocabulary) if at < COMMONEST_PIECES or used[at] > 2 or is_letter(it)]
    spec["model"]["vocab"], spec["added_tokens"] = [vocabulary[at] for at in kept], []
    tokenizer = Tokenizer.from_str(json.dumps(spec))
    tokenizer.enable_truncation(LONGEST)
    return kept, tokenizer


def encode(tokenizer: Tokenizer, example: Example) -> Encoded:
    encoding = tokenizer.encode(*texts(example))
    targets = [(kind, 0, right, 1.0) for kind, right in example.whole.items()]
    own = [(at, span) for at, span in enumerate(encoding.offsets) if encoding.sequence_ids[at] == 1]
    for kind, spans in example.spans.items():
        labels = {at: label for (start, end), label in spans for at, it in own if start < it[1] and it[0] < end}
        # A few added words must count for as much as the many around them.
        counts = Counter(labels.values())
        targets += [(kind, at, [label], (counts[label] * len(labels)) ** -0.5) for at, label in labels.items()]
    return Encoded(encoding.ids, targets, example.share)


def drawn(examples: list[Encoded], chance: random.Random) -> list[Encoded]:
    return [it for it in examples for _ in range(int(it.share + chance.random()))]


def batches(examples: list[Encoded], chance: random.Random) -> list[list[Encoded]]:
    """Pairs of like length go together, so that little time is spent on padding."""
    made: list[list[Encoded]] = [[]]
    for example in sorted(examples, key=lambda it: len(it.pieces) + chance.uniform(0, 4)):
        if (len(made[-1]) + 1) * len(example.pieces) > BATCH_PIECES:
            made.append([])
        made[-1].append(example)
    chance.shuffle(made)
    return made


def padded(batch: list[Encoded]) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(it.pieces) for it in batch], True)


def chances(network: Network, batch: list[Encoded]) -> dict[str, tuple[Tensor, Tensor, Tensor]]:
    """For each kind: the log probabilities at each target, which labels are right there, and its weight."""
    of_pairs, of_words = network(padded(batch))
    found = {}
    for kind, spec in KINDS.items():
        targets = [(row, *target[1:]) for row, it in enumerate(batch) for target in it.targets if target[0] == kind]
        if targets:
            rows, places, rights, weights = map(list, zip(*targets, strict=True))
            on_words = spec.get("onWords", False)
            first = OUTPUTS[on_words].index((kind, spec["labels"][0]))
            scores = (of_words[rows, places] if on_words else of_pairs[rows])[:, first : first + len(spec["labels"])]
            is_right = torch.tensor([[label in right for label in spec["labels"]] for right in rights])
            found[kind] = scores.log_softmax(-1), is_right, torch.tensor(weights)
    return found


def loss(network: Network, batch: list[Encoded]) -> Tensor:
    total = torch.zeros(())
    for logs, is_right, weights in chances(network, batch).values():
        # A little of each label's weight goes to the others, so that it is never surer than the labels deserve.
        each = -0.98 * logs.masked_fill(~is_right, -1e4).logsumexp(-1) - 0.02 * logs.mean(-1)
        total = total + each @ weights
    return total / 32


def refit(network: Network, examples: list[Encoded], kind: str) -> None:
    """Fits the outputs for one kind of pair to what the finished network gives them, which changes no other kind."""
    labels = KINDS[kind]["labels"]
    made = batches([it for it in examples if it.targets and it.targets[0][0] == kind], random.Random(0))
    network.eval()
    with torch.no_grad():
        features = torch.cat([network.features(padded(batch))[0].float() for batch in made])
    rights = torch.tensor([labels.index(it.targets[0][2][0]) for batch in made for it in batch])
    first = OUTPUTS[0].index((kind, labels[0]))
    kept = [network.learnt[f"pair.{part}"].data[first : first + len(labels)] for part in ("weight", "bias")]
    weight, bias = (it.clone().requires_grad_() for it in kept)
    optimiser = torch.optim.LBFGS([weight, bias], max_iter=200, line_search_fn="strong_wolfe")

    def cost() -> float:
        optimiser.zero_grad()
        total = torch.nn.functional.cross_entropy(features @ weight.T + bias, rights, reduction="sum")
        total = total + HOLD * (weight - kept[0]).square().sum()
        torch.autograd.backward(total)
        return float(total.detach())

    optimiser.step(cost)
    for old, new in zip(kept, (weight, bias), strict=True):
        old.copy_(new.detach())


def resume(network: Network, path: Path) -> None:
    """The outputs of kinds that were added since, at the end of the list, stay as they start."""
    for name, learnt in load_file(path).items():
        if name in network.learnt:
            network.learnt[name].data[: len(learnt)] = learnt


def save(network: Network, kept: list[int], path: Path) -> None:
    learnt = {name: it.detach().half() for name, it in network.learnt.items()}
    save_file({**learnt, "pieces": torch.tensor(kept, dtype=torch.int32)}, path, {"kinds": json.dumps(KINDS)})


@torch.no_grad()
def report(network: Network, examples: list[Encoded]) -> None:
    """Prints how often each label of the held-out lines was found."""
    seen: Counter[tuple[str, str]] = Counter()
    right: Counter[tuple[str, str]] = Counter()
    network.eval()
    for batch in batches(examples, random.Random(0)):
        for kind, (logs, is_right, _) in chances(network, batch).items():
            for best, row in zip(logs.argmax(-1).tolist(), is_right.tolist(), strict=True):
                seen[kind, KINDS[kind]["labels"][row.index(True)]] += 1
                right[kind, KINDS[kind]["labels"][row.index(True)]] += row[best]
    for kind, spec in KINDS.items():
        print(f"{kind}:", *(f"{it} {right[kind, it]}/{seen[kind, it]}" for it in spec["labels"]), flush=True)
    network.train()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="the folder that holds the base model")
    parser.add_argument("--passes", type=int, default=4)
    parser.add_argument("--out", type=Path, default=READER / "difference.safetensors")
    parser.add_argument("--after", type=Path, help="a difference to go on from, in place of starting afresh")
    parser.add_argument("--focus", nargs="+", default=[], help="with --after: the data files to learn most from")
    parser.add_argument("--float32", action="store_true", help="faster on a processor that lacks bfloat16")
    args = parser.parse_args()
    chance = random.Random(0)
    torch.manual_seed(0)

    to_train, to_check = load(args.focus)
    kept, tokenizer = prune(args.base, to_train)
    train = [encode(tokenizer, it) for it in to_train]
    check = [encode(tokenizer, it) for it in to_check if chance.random() < 2 * it.share]
    base = load_file(args.base / "model.safetensors")
    base["deberta.embeddings.word_embeddings.weight"] = base["deberta.embeddings.word_embeddings.weight"][kept]
    network = Network(base, (len(OUTPUTS[0]), len(OUTPUTS[1])), torch.float32 if args.float32 else torch.bfloat16)
    for row, names in zip(base["classifier.weight"], HEAD_START, strict=True):
        for name in names.split():
            kind, label = name.split(".")
            network.learnt["pair.weight"].data[OUTPUTS[0].index((kind, label))] = row
    if args.after:
        resume(network, args.after)

    passes = [batches(drawn(train, chance), chance) for _ in range(args.passes)]
    # The heads begin from nothing, so they must learn faster.
    heads = [it for name, it in network.learnt.items() if name.startswith(("pair.", "word."))]
    rest = [it for name, it in network.learnt.items() if not name.startswith(("pair.", "word."))]
    optimiser = torch.optim.AdamW([{"params": heads}, {"params": rest}], weight_decay=0.02, fused=True)
    rates = [5e-4, 2.5e-4] if args.focus else [2e-3, 8e-4]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, sum(map(len, passes)), pct_start=0.04, anneal_strategy="linear", cycle_momentum=False
    )
    for number, steps in enumerate(passes, 1):
        for step, batch in enumerate(steps):
            loss(network, batch).backward()
            torch.nn.utils.clip_grad_norm_(network.learnt.values(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            if step % 100 == 0:
                print(f"Pass {number} of {len(passes)}, step {step} of {len(steps)}", flush=True)
        report(network, check)
    # Only a share of the claims is drawn for each pass, and their outputs gain from seeing all of them.
    refit(network, train, "claims")
    report(network, check)
    save(network, kept, args.out)


if __name__ == "__main__":
    main()
