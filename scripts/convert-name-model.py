"""Converts a BERT token classifier to 8-bit ONNX, for a model that is published without ONNX weights.

Needs: pip install huggingface_hub numpy onnx safetensors
The graph is written out here, which saves installing PyTorch for its exporter.
"""

import argparse
import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import snapshot_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

RUNTIME = "com.microsoft"
# Seven bits, because 8-bit products overflow on x64 processors without VNNI.
LARGEST_WEIGHT = 63


class Graph:
    def __init__(self, weights: dict[str, np.ndarray], epsilon: float) -> None:
        self.weights = {
            name.replace(".gamma", ".weight").replace(".beta", ".bias"): value.astype(np.float32)
            for name, value in weights.items()
        }
        self.epsilon = epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def dense(self, x: str, name: str) -> str:
        weight = self.weights[f"{name}.weight"].T
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-8) / LARGEST_WEIGHT
        rounded = np.round(weight / scale).astype(np.int8)
        return self.op(
            "DynamicQuantizeMatMul", x, rounded, scale, "", self.weights[f"{name}.bias"], domain=RUNTIME
        )

    def add_and_normalise(self, x: str, y: str, name: str) -> str:
        scale, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", self.op("Add", x, y), scale, bias, epsilon=self.epsilon)


def bert(weights: dict[str, np.ndarray], config: dict) -> onnx.ModelProto:
    graph = Graph(weights, config.get("layer_norm_eps", 1e-12))
    words, positions, segments = (
        graph.weights[f"bert.embeddings.{kind}_embeddings.weight"]
        for kind in ("word", "position", "token_type")
    )
    length = graph.op("Shape", "input_ids", start=1)
    places = graph.op("Slice", positions + segments[0], np.array([0], np.int64), length)
    x = graph.add_and_normalise(graph.op("Gather", words, "input_ids"), places, "bert.embeddings")
    mask = graph.op("Cast", "attention_mask", to=TensorProto.INT32)
    for number in range(config["num_hidden_layers"]):
        layer = f"bert.encoder.layer.{number}"
        projections = [graph.dense(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = config["num_attention_heads"]
        attended = graph.op("MultiHeadAttention", *projections, "", mask, num_heads=heads, domain=RUNTIME)
        mixed = graph.dense(attended, f"{layer}.attention.output.dense")
        x = graph.add_and_normalise(x, mixed, f"{layer}.attention.output")
        inner = graph.op("Gelu", graph.dense(x, f"{layer}.intermediate.dense"), domain=RUNTIME)
        x = graph.add_and_normalise(x, graph.dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    graph.op(
        "Add", graph.op("MatMul", x, graph.weights["classifier.weight"].T), graph.weights["classifier.bias"]
    )
    graph.nodes[-1].output[0] = "logits"

    shape = ["batch", "length"]
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, shape)
        for name in ("input_ids", "attention_mask")
    ]
    logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, [*shape, len(config["id2label"])])
    return helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, [logits], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)],
        ir_version=8,
    )


def word_piece_tokenizer(pieces: list[str], lowercase: bool) -> dict:
    ids = {piece: number for number, piece in enumerate(pieces)}
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": lowercase,
            "lowercase": lowercase,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {
            "type": "BertProcessing",
            "cls": ["[CLS]", ids["[CLS]"]],
            "sep": ["[SEP]", ids["[SEP]"]],
        },
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": ids,
        },
    }


def convert(source: Path, out: Path) -> None:
    for name in ("config.json", "tokenizer_config.json", "model.safetensors", "vocab.txt"):
        if not (source / name).is_file():
            sys.exit(f"{source} has no {name}. Give a BERT token classifier with safetensors weights.")
    config = json.loads((source / "config.json").read_bytes())
    design = (
        config.get("architectures"),
        config.get("hidden_act"),
        config.get("position_embedding_type", "absolute"),
    )
    if design != (["BertForTokenClassification"], "gelu", "absolute"):
        sys.exit(f"{source} is not a plain BERT token classifier. Export it with Hugging Face Optimum.")

    (out / "onnx").mkdir(parents=True, exist_ok=True)
    if out.resolve() != source.resolve():
        for name in ("config.json", "tokenizer_config.json"):
            shutil.copyfile(source / name, out / name)
    lowercase = json.loads((source / "tokenizer_config.json").read_bytes()).get("do_lower_case", True)
    pieces = (source / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
    (out / "tokenizer.json").write_text(json.dumps(word_piece_tokenizer(pieces, lowercase)))
    unfinished = out / "onnx" / "unfinished"
    unfinished.write_bytes(bert(load_file(source / "model.safetensors"), config).SerializeToString())
    unfinished.replace(out / "onnx" / "model_quantized.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a Hugging Face name, or a folder")
    parser.add_argument("--out", type=Path, help="by default, where Deskwork looks for that model")
    args = parser.parse_args()
    if Path(args.model).is_dir():
        source = home = Path(args.model)
    else:
        source = Path(
            snapshot_download(args.model, allow_patterns=["*.json", "vocab.txt", "model.safetensors"])
        )
        home = (
            Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
            / "deskwork"
            / "models"
            / args.model
        )
    convert(source, args.out or home)
    print(f"Wrote {args.out or home}")


if __name__ == "__main__":
    main()
