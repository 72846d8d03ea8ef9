"""OpenEnv's MCPToolClient makes its session over HTTP, resets over the socket and calls tools over HTTP."""

import asyncio
import json
import os
import sys
from pathlib import Path

from openenv.core.env_server.mcp_types import CallToolAction
from openenv.core.mcp_client import MCPToolClient


async def main(url: str, key_file: str) -> None:
    key = json.loads(Path(key_file).read_text())
    headers = {"Authorization": f"Bearer {os.environ['DESKWORK_TOKEN']}"}
    async with MCPToolClient(base_url=url, headers=headers) as client:
        assert await client.has_tool("finish")
        for calls, expected in ((key["solution"], 1), ([], 0)):
            assert (await client.reset(task_id=key["id"])).observation.brief
            for call in calls:
                assert "error" not in await client.call_tool(call["tool"], **call["arguments"])
            last = await client.step(CallToolAction(tool_name="finish", arguments={}))
            assert (last.done, last.reward) == (True, expected), last


asyncio.run(main(*sys.argv[1:]))
