"""The pack's tasks, for Inspect."""

from typing import Any

from deskwork_runtime import call_tool, read_tasks, score_episode, start_episode
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams

EPISODE = "deskwork:episode_url"


def desk_tool(episode_url: str, spec: dict[str, Any]) -> Tool:
    async def execute(**kwargs: Any) -> str:
        text, refused = await call_tool(episode_url, spec["name"], kwargs)
        if refused:
            raise ToolError(text)
        return text

    parameters = ToolParams.model_validate(spec["parameters"])
    # In order, since a write's id depends on the writes before it.
    return ToolDef(execute, spec["name"], spec["description"], parameters, parallel=False).as_tool()


@solver
def open_desk() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode_url, tools = await start_episode(str(state.sample_id))
        state.store.set(EPISODE, episode_url)
        state.tools = [desk_tool(episode_url, spec) for spec in tools]
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def reward() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        result = await score_episode(state.store.get(EPISODE))
        return Score(value=float(result["reward"]), metadata=result)

    return score


@task
def deskwork(family: str | None = None, message_limit: int = 400) -> Task:
    rows = read_tasks()
    families = sorted({row["family"] for row in rows})
    if family not in (None, *families):
        raise ValueError(f"No task has that family. The families are {', '.join(families)}.")
    samples = [
        Sample(
            id=row["task_id"],
            input=row["brief"],
            metadata={name: row[name] for name in ("family", "origin", "difficulty")},
        )
        for row in rows
        if family in (None, row["family"])
    ]
    return Task(
        dataset=samples,
        setup=open_desk(),
        solver=generate(),
        scorer=reward(),
        message_limit=message_limit,
        display_name="«name»",
    )
