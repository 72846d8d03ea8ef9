"""A plain agent loop over the official MCP client, of either major version. Prints its rollouts as JSON."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import mcp
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

PLAN_FILE = Path(sys.argv[1])
PLAN = json.loads(PLAN_FILE.read_text())


def post(url: str, body: Any, token: str = "unused") -> Any:
    request = Request(url, json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


@asynccontextmanager
async def connected(transport: Any) -> AsyncIterator[tuple[Any, str]]:
    if hasattr(mcp, "Client"):
        async with mcp.Client(transport) as client:
            yield client, client.instructions
    else:
        async with transport as streams, mcp.ClientSession(*streams[:2]) as session:
            yield session, (await session.initialize()).instructions


async def work(transport: Any) -> list[dict[str, Any]]:
    async with connected(transport) as (client, brief):
        tools = [{"function": {"name": tool.name}} for tool in (await client.list_tools()).tools]
        messages: list[dict[str, Any]] = [{"role": "user", "content": brief}]
        while True:
            reply = post(f"{PLAN['model']}/chat/completions", {"messages": messages, "tools": tools})
            messages.append(reply["choices"][0]["message"])
            if "tool_calls" not in messages[-1]:
                return messages
            (call,) = messages[-1]["tool_calls"]
            result = await client.call_tool(
                call["function"]["name"], json.loads(call["function"]["arguments"])
            )
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result.content[0].text})


async def rollout(task_id: str) -> dict[str, Any]:
    if "url" in PLAN:
        token = os.environ["DESKWORK_TOKEN"]
        started = post(f"{PLAN['url']}/episodes", {"task_id": task_id}, token)
        episode = f"{PLAN['url']}/episodes/{started['episode_id']}"
        messages = await work(streamable_http_client(f"{episode}/mcp"))
        score = post(f"{episode}/score", {}, token)
    else:
        result = PLAN_FILE.with_name("result.json")
        command, *args = [*PLAN["command"], "--task", task_id, "--result", str(result)]
        messages = await work(stdio_client(StdioServerParameters(command=command, args=args)))
        score = json.loads(result.read_text())
    return {"taskId": task_id, "reward": score["reward"], "record": messages}


async def main() -> None:
    print(json.dumps([await rollout(task_id) for task_id in PLAN["taskIds"]]))


asyncio.run(main())
