"""DeBERTa with its weights frozen, a low-rank difference on its upper layers, and two heads."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HEADS, LAYERS, BUCKETS, FARTHEST, EPSILON = 384, 6, 12, 256, 512, 1e-7
# The lower layers stay as they are, which saves a quarter of the time and costs nothing that shows.
FROZEN, RANK, DROPOUT = 3, 24, 0.05
POOLER = "pooler.dense"


def buckets(length: int) -> Tensor:
    """The row of the position table for each two places: exact when they are near, and coarser beyond."""
    apart = torch.arange(length)[:, None] - torch.arange(length)
    near = BUCKETS // 2
    far = ((apart.abs().clamp(min=near) / near).log() / math.log((FARTHEST - 1) / near) * (near - 1)).ceil() + near
    return torch.where(apart.abs() <= near, apart, far.long() * apart.sign()) + BUCKETS


class Network(nn.Module):
    def __init__(self, base: dict[str, Tensor], outputs: tuple[int, int], precision: torch.dtype) -> None:
        super().__init__()
        self.precision = precision
        self.base = {name: it.to(precision) for name, it in base.items() if it.is_floating_point()}
        self.learnt: dict[str, Tensor] = {}
        for name, weight in base.items():
            if name.startswith("deberta.encoder.layer.") and int(name.split(".")[3]) >= FROZEN and weight.dim() == 2:
                self.learnt[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / math.sqrt(weight.shape[1])
                self.learnt[f"{name}.up"] = torch.zeros(weight.shape[0], RANK)
        self.learnt |= {name: base[name].clone() for name in (f"{POOLER}.weight", f"{POOLER}.bias")}
        for head, count in zip(("pair", "word"), outputs, strict=True):
            self.learnt |= {f"{head}.weight": torch.randn(count, WIDTH) * 0.01, f"{head}.bias": torch.zeros(count)}
        for tensor in self.learnt.values():
            tensor.requires_grad_()

    def linear(self, name: str, rows: Tensor) -> Tensor:
        result = functional.linear(rows, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
        if f"{name}.weight.up" not in self.learnt:
            return result
        down, up = (self.learnt[f"{name}.weight.{part}"].to(self.precision) for part in ("down", "up"))
        return result.addmm_(rows @ down.T, up.T)

    def norm(self, name: str, rows: Tensor) -> Tensor:
        weight, bias = (self.base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(rows, (WIDTH,), weight, bias, EPSILON)

    def head(self, name: str, rows: Tensor) -> Tensor:
        rows = functional.dropout(rows.float(), DROPOUT, self.training)
        return functional.linear(rows, self.learnt[f"{name}.weight"], self.learnt[f"{name}.bias"])

    def attend(self, layer: str, rows: Tensor, positions: Tensor, places: Tensor, padding: Tensor) -> Tensor:
        batch, length = padding.shape[1], len(places)

        def by_head(part: str, source: Tensor) -> Tensor:
            projected = self.linear(f"{layer}.attention.self.{part}_proj", source)
            return projected.view(len(source), HEADS, -1).transpose(0, 1).contiguous()

        def by_position(own: Tensor, part: str, index: Tensor) -> Tensor:
            scores = (own @ by_head(part, positions).transpose(-1, -2)).view(HEADS, batch, length, -1)
            return scores.gather(-1, index.expand(HEADS, batch, -1, -1))

        query, key, value = (by_head(part, rows) for part in ("query", "key", "value"))
        relative = by_position(query, "key", places) + by_position(key, "query", places.T).transpose(-1, -2)
        query, key, value = (it.view(HEADS, batch, length, -1) for it in (query, key, value))
        weights = ((query @ key.transpose(-1, -2) + relative) / math.sqrt(3 * WIDTH / HEADS) + padding).softmax(-1)
        return (weights @ value).permute(1, 2, 0, 3).reshape(-1, WIDTH)

    def forward(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """The scores of each pair, and of each of its pieces."""
        of_pairs, of_words = self.features(pieces)
        return self.head("pair", of_pairs), self.head("word", of_words)

    def features(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """What the two heads are given. Piece 0 is padding."""
        places = buckets(pieces.shape[1])
        table = self.base["deberta.encoder.rel_embeddings.weight"][places.min() : places.max() + 1]
        positions, places = self.norm("deberta.encoder", table), places - places.min()
        padding = torch.where(pieces == 0, -1e4, 0).to(self.precision)[None, :, None, :]
        rows = self.norm("deberta.embeddings", self.base["deberta.embeddings.word_embeddings.weight"][pieces.flatten()])
        for layer in (f"deberta.encoder.layer.{it}" for it in range(LAYERS)):
            attended = self.attend(layer, rows, positions, places, padding)
            rows = self.norm(
                f"{layer}.attention.output", rows + self.linear(f"{layer}.attention.output.dense", attended)
            )
            wide = functional.gelu(self.linear(f"{layer}.intermediate.dense", rows))
            rows = self.norm(f"{layer}.output", rows + self.linear(f"{layer}.output.dense", wide))
        rows = rows.view(*pieces.shape, WIDTH)
        return functional.gelu(self.head(POOLER, rows[:, 0])), rows
