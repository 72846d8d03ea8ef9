"""Gym starts every server as a Python file. This one becomes the Deskwork runtime."""

import os
import shutil
import sys
from pathlib import Path

import yaml

RUNTIME = Path(__file__).resolve().parent / "runtime"


def main() -> None:
    node = shutil.which("node")
    if node is None:
        sys.exit("The runtime needs Node.js 20.19 or newer on PATH.")
    instance = yaml.safe_load(os.environ["NEMO_GYM_CONFIG_DICT"])[os.environ["NEMO_GYM_CONFIG_PATH"]]
    (settings,) = instance["resources_servers"].values()
    flags = [
        f"--{name.replace('_', '-')}={settings[name]}"
        for name in ("host", "port", "capacity", "idle_seconds")
        if settings.get(name) is not None
    ]
    # The rows' tickets were made with this token.
    environment = {**os.environ, "DESKWORK_TOKEN": (RUNTIME / "token").read_text().strip()}
    os.execve(node, [node, str(RUNTIME / "deskwork.mjs"), "serve", *flags], environment)


if __name__ == "__main__":
    main()
