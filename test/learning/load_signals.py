"""Loads each file for trainers in `datasets`, and prints its row count: python load_signals.py EVAL_DIR"""

import json
import sys
from pathlib import Path

from datasets import load_dataset

counts = {}
for file in sorted(Path(sys.argv[1], "signals").glob("*.jsonl")):
    rows = load_dataset("json", data_files=str(file), split="train")
    assert all(messages[0]["role"] == "system" for messages in rows["messages"])
    counts[f"signals/{file.name}"] = len(rows)
print(json.dumps(counts))
