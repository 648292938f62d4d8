"""Writes the reader's own weights as ONNX, for the comparison with onnxruntime-web. `./dev bench` runs it.

The shapes are fixed, so that the peer too can project the positions once and needs no mask.
"""

import sys
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quant_pre_process, quantize_dynamic
from safetensors.torch import load_file

sys.path.append(str(Path(__file__).parents[2] / "reader" / "train"))
from network import Network


def main(weights: str, folder: str, pieces: str) -> None:
    stored = load_file(weights)
    base = {
        name: it.float() * stored[f"{name}.scales"][:, None] if it.dim() == 2 else it for name, it in stored.items()
    }
    network = Network(base, (len(base["pair.bias"]), len(base["word.bias"])), torch.float32).eval()
    network.learnt = {name: base[name] for name in network.learnt if name in base}
    for pairs in (1, 10):
        path = Path(folder, f"{pairs}-float32.onnx")
        example = torch.ones(pairs, int(pieces), dtype=torch.long)
        torch.onnx.export(network, (example,), path, input_names=["pieces"], dynamo=False)
        quant_pre_process(path, path, skip_symbolic_shape=True)
        quantize_dynamic(path, Path(folder, f"{pairs}-int8.onnx"), weight_type=QuantType.QInt8)


if __name__ == "__main__":
    main(*sys.argv[1:])
