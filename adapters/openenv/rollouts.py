"""Rolls a model out on the pack's tasks with OpenEnv's own harness. Trainers can use DeskworkSessions."""

import argparse
import os
from pathlib import Path
from typing import Any

from deskwork_runtime import pick_server, read_tasks
from openenv.core.env_server.mcp_types import Tool
from openenv.core.generic_client import GenericEnvClient
from openenv.core.harness import (
    HarnessRunLimits,
    MCPHarnessAdapter,
    ResourceSession,
    ResourceSessionFactory,
    ToolResult,
    VerifyResult,
)
from openenv.core.harness.collect import CollectRunner, RolloutSerializer, build_model_step
from openenv.core.llm_client import OpenAIClient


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", required=True, help="of an OpenAI-compatible endpoint")
    parser.add_argument("--out", type=Path, default=Path("rollouts"))
    parser.add_argument("--task", action="append", help="a task's id; all by default")
    parser.add_argument("--max-turns", type=int, default=200)
    parser.add_argument("--max-tokens", type=int, default=4096, help="for each turn")
    flags = parser.parse_args()

    tasks = flags.task or [row["task_id"] for row in read_tasks()]
    api_key = os.environ.get("OPENAI_API_KEY")
    model = OpenAIClient(flags.base_url, None, flags.model, api_key, max_tokens=flags.max_tokens)
    runner = CollectRunner(
        session_factory=DeskworkSessions(),
        harness_adapter=MCPHarnessAdapter(),
        serializer=RolloutSerializer(flags.out),
        tasks=tasks,
        limits=HarnessRunLimits(max_turns=flags.max_turns),
    )
    result = runner.run(model_step=build_model_step(model), num_episodes=len(tasks), resume=False)
    print(f"{result.num_collected} scored, mean reward {result.avg_reward:.3f}; {result.num_failed} failed.")
    raise SystemExit(1 if result.num_failed else 0)


if __name__ == "__main__":
    main()
