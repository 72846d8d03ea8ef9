"""Starts the Deskwork runtime that lies beside this file, and speaks its native routes."""

import asyncio
import json
import os
import random
import re
import secrets
import shutil
import subprocess
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

HERE = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 120
# The tool calls in a rollout, as in every other harness.
MAX_STEPS = int("«max_steps»")

# The token and the documents must not pass through a proxy that is set for the model's traffic.
_opener = build_opener(ProxyHandler({}))


class DeskworkError(RuntimeError):
    """The runtime refused or failed. The rollout has no fair score, so it must not count as 0."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Server:
    url: str
    token: str | None = field(repr=False)


def overflowed(error: Exception) -> bool:
    """Whether a model server's error says that the conversation has outgrown the model."""
    return re.search(r"«overflow»", str(error), re.IGNORECASE) is not None


def read_tasks() -> list[dict[str, Any]]:
    with (HERE / "tasks.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


class _LocalRuntime:
    """One child for each Python process. It ends when its stdin closes, however this process ends."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[str], Server] | None = None

    def server(self) -> Server:
        with self._lock:
            if self._running is None or self._running[0].poll() is not None:
                self._running = self._start()
            return self._running[1]

    @staticmethod
    def _start() -> tuple[subprocess.Popen[str], Server]:
        node = shutil.which("node")
        if node is None:
            raise DeskworkError("The runtime needs Node.js 20.19 or newer on PATH.")
        token = secrets.token_hex(32)
        entry = HERE / "runtime" / "deskwork.mjs"
        child = subprocess.Popen(
            [node, str(entry), "serve", "--port", "0", "--until-stdin-ends"],
            env={**os.environ, "DESKWORK_TOKEN": token},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        words = child.stdout.readline().split() if child.stdout else []
        if not words:
            raise DeskworkError(f"The runtime ended with code {child.wait()}. It gave its reason on stderr.")
        return child, Server(words[-1], token)


_local = _LocalRuntime()


def pick_server() -> Server:
    """One of the comma-separated servers in DESKWORK_URL, or else this process's own."""
    urls = [url.strip().rstrip("/") for url in os.environ.get("DESKWORK_URL", "").split(",") if url.strip()]
    if not urls:
        return _local.server()
    # Not the global generator: trainers seed it alike in every worker.
    return Server(random.SystemRandom().choice(urls), os.environ.get("DESKWORK_TOKEN"))


def _send(method: str, url: str, body: Any, token: str | None) -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = Request(url, json.dumps(body).encode(), headers, method=method)
    try:
        with _opener.open(request, timeout=TIMEOUT_SECONDS) as response:
            return json.load(response)
    except HTTPError as error:
        raise DeskworkError(error.read().decode(errors="replace"), error.code) from None
    except OSError as error:
        raise DeskworkError(f"The runtime cannot be reached: {error}") from error


async def call_tool(episode_url: str, name: str, arguments: Any) -> tuple[str, bool]:
    """Gives the text for the model, and whether the call was refused. It needs no token."""
    url = f"{episode_url}/tools/{quote(name, safe='')}"
    try:
        reply = await asyncio.to_thread(_send, "POST", url, arguments, None)
    except DeskworkError as error:
        # Too much, or not JSON: the model's doing, so it must not get the rollout masked.
        if error.status in (400, 413):
            return str(error), True
        raise
    if "error" in reply:
        return reply["error"], True
    return json.dumps(reply["result"], ensure_ascii=False, separators=(",", ":")), False


async def start_episode(task_id: str) -> tuple[str, list[dict[str, Any]]]:
    """Gives the episode's address and its tools."""
    server = await asyncio.to_thread(pick_server)
    url = f"{server.url}/episodes"
    reply = await asyncio.to_thread(_send, "POST", url, {"task_id": task_id}, server.token)
    return f"{url}/{reply['episode_id']}", reply["tools"]


async def score_episode(episode_url: str) -> dict[str, Any]:
    """Seals the episode. The server frees it when it needs the room."""
    server = await asyncio.to_thread(pick_server)
    return await asyncio.to_thread(_send, "POST", f"{episode_url}/score", {}, server.token)
