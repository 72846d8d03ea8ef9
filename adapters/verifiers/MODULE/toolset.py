"""One tool server for all rollouts. It knows each episode's address, and never the token."""

from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, TextContent, Tool
from pydantic import Field
from verifiers.v1.mcp import SharedToolsetConfig, Toolset
from verifiers.v1.state import State

from .deskwork_runtime import DeskworkError, call_tool


class DeskworkState(State):
    episode_url: str = ""
    tools: list[dict[str, Any]] = Field(default_factory=list)
    fault: str | None = None


class DeskworkToolset(Toolset[SharedToolsetConfig, DeskworkState]):
    TOOL_PREFIX = None

    def register(self, mcp: MCPServer) -> None:
        # Each task has its own tools, so they cannot be registered once.
        mcp.list_tools = self._with_state(self.list_tools)
        mcp.call_tool = self._with_state(self.call_tool)

    async def list_tools(self) -> list[Tool]:
        return [
            Tool(name=tool["name"], description=tool["description"], input_schema=tool["parameters"])
            for tool in self.state.tools
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context | None = None
    ) -> CallToolResult:
        if any(tool["name"] == name for tool in self.state.tools):
            try:
                text, refused = await call_tool(self.state.episode_url, name, arguments)
            except DeskworkError as error:
                # Raising would only show the model an error, and the rollout would still be scored.
                self.state.fault = str(error)
                text, refused = "The desk has failed.", True
        else:
            text, refused = "There is no such tool.", True
        return CallToolResult(content=[TextContent(type="text", text=text)], is_error=refused)


if __name__ == "__main__":
    DeskworkToolset.run()
