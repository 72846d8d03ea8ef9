"""Trains a causal language model on the two EnvRL files of a `deskwork eval`, and prints its loss.

    pip install torch transformers datasets
    python train.py EVAL_DIR [--model NAME] [--steps N] [--save DIR]

The loss is the cross-entropy of the last message alone. It is measured on tasks kept out of training.
In an RL run, add `loss_of` for each objective to the policy loss, under a weight that decays.
"""

import argparse
import json
import sys
from pathlib import Path

import torch
from datasets import Dataset, load_dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

OBJECTIVES = ("state-prediction", "inverse-dynamics")
SEED = 0


def load(folder: Path, objective: str) -> Dataset:
    file = folder / "signals" / f"{objective}.jsonl"
    if not file.is_file() or file.stat().st_size == 0:
        sys.exit(f"{file} is missing or empty. Give an eval of the training half in which tools were called.")
    return load_dataset("json", data_files=str(file), split="train").shuffle(seed=SEED)


def split_by_task(examples: Dataset) -> tuple[Dataset, Dataset]:
    """Keeps every fifth task out, since the examples of one task overlap."""
    kept_out = set(sorted(set(examples["task_id"]))[::5])
    train = examples.filter(lambda task: task not in kept_out, input_columns="task_id")
    if len(train) == 0:
        sys.exit("The eval needs examples from two tasks or more.")
    return train, examples.filter(lambda task: task in kept_out, input_columns="task_id")


def loss_of(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, messages: list[dict[str, str]], length: int
) -> torch.Tensor:
    """Keeps the end of a long prompt, where the question is, and the start of a long target."""
    text = tokenizer.apply_chat_template(messages[:-1], add_generation_prompt=True, tokenize=False)
    target = tokenizer.encode(messages[-1]["content"] + tokenizer.eos_token, add_special_tokens=False)
    target = target[: length // 2]
    prompt = tokenizer.encode(text, add_special_tokens=False)[len(target) - length :]
    tokens = torch.tensor([prompt + target], device=model.device)
    logits = model(tokens[:, :-1], logits_to_keep=len(target)).logits[0]
    return torch.nn.functional.cross_entropy(logits, tokens[0, -len(target) :])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="the --out of deskwork eval")
    parser.add_argument(
        "--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="needs a chat template"
    )
    parser.add_argument("--steps", type=int, default=100, help="each takes one example of each objective")
    parser.add_argument("--length", type=int, default=1024, help="the most tokens in an example")
    parser.add_argument("--measure", type=int, default=32, help="kept-out examples of each objective")
    parser.add_argument("--rate", type=float, default=1e-4, help="AdamW's learning rate")
    parser.add_argument("--save", type=Path, help="where the trained model goes")
    flags = parser.parse_args()

    halves = {objective: split_by_task(load(flags.folder, objective)) for objective in OBJECTIVES}
    torch.manual_seed(SEED)
    tokenizer = AutoTokenizer.from_pretrained(flags.model)
    model = AutoModelForCausalLM.from_pretrained(flags.model, dtype=torch.float32)
    model.to("cuda" if torch.cuda.is_available() else "cpu")

    @torch.no_grad()
    def measure() -> dict[str, float]:
        model.eval()
        losses = {}
        for objective, (_, test) in halves.items():
            rows = test[: flags.measure]["messages"]
            total = sum(loss_of(model, tokenizer, messages, flags.length).item() for messages in rows)
            losses[objective] = round(total / len(rows), 3)
        return losses

    before = measure()
    optimiser = torch.optim.AdamW(model.parameters(), lr=flags.rate, fused=True)
    model.train()
    for step in range(flags.steps):
        for train, _ in halves.values():
            loss_of(model, tokenizer, train[step % len(train)]["messages"], flags.length).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        print(f"Step {step + 1} of {flags.steps}", file=sys.stderr)
    print(json.dumps({"before": before, "after": measure()}))
    if flags.save:
        model.save_pretrained(flags.save)
        tokenizer.save_pretrained(flags.save)


if __name__ == "__main__":
    main()
