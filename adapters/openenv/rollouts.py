"""Rolls a model out on the pack's tasks with OpenEnv's own harness. Trainers can use DeskworkSessions."""

import argparse
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from deskwork_runtime import MAX_STEPS, overflowed, pick_server, read_tasks
from openai import APIStatusError, BadRequestError, OpenAI
from openenv.core.env_server.mcp_types import Tool
from openenv.core.generic_client import GenericEnvClient
from openenv.core.harness import (
    HarnessRunLimits,
    MCPHarnessAdapter,
    ModelStepResult,
    ResourceSession,
    ResourceSessionFactory,
    ToolResult,
    VerifyResult,
)
from openenv.core.harness.collect import CollectRunner, RolloutSerializer
from openenv.core.llm_client import LLMResponse, ToolCall

# OpenEnv takes only objects as arguments, so any other text travels under this key.
MALFORMED = "deskwork:malformed"
# With these finish reasons the server ended the reply, and not the model.
SERVER_ENDINGS = {"error", "content_filter", "abort", "aborted", "insufficient_system_resource"}


class DeskworkSession(ResourceSession):
    def __init__(self, task_id: str | None, seed: int | None) -> None:
        server = pick_server()
        headers = {"Authorization": f"Bearer {server.token}"} if server.token else None
        self._client = GenericEnvClient(base_url=server.url, headers=headers).sync()
        self._reward: float | None = None
        try:
            self._brief = self._client.reset(task_id=task_id, seed=seed).observation["brief"]
        except BaseException:
            self.close()
            raise

    def initial_messages(self) -> list[dict[str, Any]]:
        return [{"role": "user", "content": self._brief}]

    def list_tools(self) -> list[Tool]:
        return [Tool(**tool) for tool in self._client.step({"type": "list_tools"}).observation["tools"]]

    def call_tool(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        if MALFORMED in arguments:
            return ToolResult(data={"error": "The arguments are not a JSON object, so nothing was done."})
        step = self._client.step({"type": "call_tool", "tool_name": name, "arguments": arguments})
        if step.done and self._reward is None:
            self._reward = step.reward
        return ToolResult(data=step.observation["result"], done=step.done)

    def verify(self, transcript: list[dict[str, Any]], final_state: Any | None = None) -> VerifyResult:
        # A model that just stops is graded on what it wrote, as in every other harness.
        if self._reward is None:
            self.call_tool("finish", {})
        return VerifyResult(env_reward=self._reward, done=True)

    def close(self) -> None:
        self._client.close()


class DeskworkSessions(ResourceSessionFactory):
    def create(self, task: Any, seed: int | None = None, episode_id: str | None = None) -> DeskworkSession:
        return DeskworkSession(task, seed)


@dataclass
class Reply(LLMResponse):
    """Goes back to the server as it came, since some refuse a history that has lost their own fields."""

    message: dict[str, Any] = field(default_factory=dict)

    def to_message_dict(self) -> dict[str, Any]:
        return {"role": "assistant", "content": self.content} | self.message


def read_call(call: dict[str, Any]) -> ToolCall:
    """Malformed arguments are emptied in the message itself, since servers refuse a history with them."""
    function = call["function"]
    text = function.get("arguments") or "{}"
    try:
        arguments = json.loads(text)
    except (ValueError, RecursionError):
        arguments = None
    readable = isinstance(arguments, dict)
    function["arguments"] = text if readable else "{}"
    return ToolCall(call["id"], function.get("name", ""), arguments if readable else {MALFORMED: text})


class Model:
    """A step for OpenEnv's harness. OpenEnv's own client fails a rollout for the model's mistakes."""

    def __init__(self, base_url: str, name: str, max_tokens: int | None) -> None:
        api_key = os.environ.get("OPENAI_API_KEY") or "unused"
        url = base_url if urlsplit(base_url).path.strip("/") else f"{base_url.rstrip('/')}/v1"
        self._client = OpenAI(base_url=url, api_key=api_key, max_retries=5)
        self._name = name
        self._limit = {"max_tokens": max_tokens} if max_tokens else {}

    def __call__(self, messages: list[Any], tools: list[Tool], sampling: dict[str, Any]) -> ModelStepResult:
        functions = [
            {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
            for tool in tools
        ]
        offered = [{"type": "function", "function": function} for function in functions]
        try:
            choice = self._complete(model=self._name, messages=messages, tools=offered, **sampling)
        except APIStatusError as error:
            # Filling the context is the model's doing, unless not even the brief fits.
            if overflowed(error) and len(messages) > 1:
                return ModelStepResult(Reply(""))
            raise
        if choice.finish_reason in SERVER_ENDINGS:
            raise RuntimeError(f"The server ended the reply: {choice.finish_reason}")
        message = choice.message.model_dump(exclude_none=True)
        calls = [read_call(call) for call in message.get("tool_calls", [])]
        return ModelStepResult(Reply(choice.message.content or "", calls, message))

    def _complete(self, **request: Any) -> Any:
        try:
            return self._client.chat.completions.create(**request, **self._limit).choices[0]
        except BadRequestError as error:
            # OpenAI's newer models refuse the limit's old name, and many other servers know only that.
            if "max_tokens" not in self._limit or "Use 'max_completion_tokens'" not in str(error):
                raise
            self._limit = {"max_completion_tokens": self._limit["max_tokens"]}
            return self._complete(**request)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", required=True, help="of an OpenAI-compatible endpoint")
    parser.add_argument("--out", type=Path, default=Path("rollouts"))
    parser.add_argument("--task", action="append", help="a task's id; all by default")
    parser.add_argument("--max-steps", "--max-turns", type=int, default=MAX_STEPS, help="tool calls")
    parser.add_argument("--max-tokens", type=int, help="for each reply; the server's own by default")
    parser.add_argument("--temperature", type=float, help="the server's own by default")
    flags = parser.parse_args()

    tasks = flags.task or [row["task_id"] for row in read_tasks()]
    model = Model(flags.base_url, flags.model, flags.max_tokens)
    sampling = {} if flags.temperature is None else {"temperature": flags.temperature}
    runner = CollectRunner(
        session_factory=DeskworkSessions(),
        harness_adapter=MCPHarnessAdapter(),
        serializer=RolloutSerializer(flags.out),
        tasks=tasks,
        limits=HarnessRunLimits(flags.max_steps, max_total_tool_calls=flags.max_steps, sampling=sampling),
    )
    result = runner.run(model_step=model, num_episodes=len(tasks), resume=False)
    print(f"{result.num_collected} scored, mean reward {result.avg_reward:.3f}; {result.num_failed} failed.")
    raise SystemExit(1 if result.num_failed else 0)


if __name__ == "__main__":
    main()
