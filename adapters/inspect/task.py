"""The pack's tasks, for Inspect."""

from typing import Any

from deskwork_runtime import HERE, MAX_STEPS, call_tool, overflowed, read_tasks, score_episode, start_episode
from folders import grade_desk, lay_desk, read_briefs
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, bash

EPISODE = "deskwork:episode_url"
STEPS_LEFT = "deskwork:steps_left"
COMMAND_SECONDS = 120


def desk_tool(state: TaskState, spec: dict[str, Any]) -> Tool:
    async def execute(**kwargs: Any) -> str:
        left = state.store.get(STEPS_LEFT) - 1
        state.store.set(STEPS_LEFT, left)
        if left <= 0:
            state.completed = True
        if left < 0:
            raise ToolError("No steps are left.")
        text, refused = await call_tool(state.store.get(EPISODE), spec["name"], kwargs)
        if refused:
            raise ToolError(text)
        return text

    parameters = ToolParams.model_validate(spec["parameters"])
    # In order, since a write's id depends on the writes before it.
    return ToolDef(execute, spec["name"], spec["description"], parameters, parallel=False).as_tool()


@solver
def open_desk(max_steps: int) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        if state.metadata["in_files"]:
            await lay_desk(str(state.sample_id))
            state.tools = [bash(timeout=COMMAND_SECONDS)]
            return state
        episode_url, tools = await start_episode(str(state.sample_id))
        state.store.set(EPISODE, episode_url)
        state.store.set(STEPS_LEFT, max_steps)
        state.tools = [desk_tool(state, spec) for spec in tools]
        return state

    return solve


@solver
def work() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        try:
            return await generate(state)
        except Exception as error:
            # Inspect knows only some servers' words for a full context. The work is scored as it stands.
            if overflowed(error) and any(message.role == "tool" for message in state.messages):
                return state
            raise

    return solve


@scorer(metrics=[mean(), stderr()])
def reward() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        if state.metadata["in_files"]:
            result = await grade_desk(str(state.sample_id))
        else:
            result = await score_episode(state.store.get(EPISODE))
        return Score(value=float(result["reward"]), metadata=result)

    return score


@task
def deskwork(
    family: str | None = None,
    sandbox: str | None = None,
    max_steps: int = MAX_STEPS,
    message_limit: int | None = None,
) -> Task:
    rows = read_tasks()
    briefs = read_briefs() if sandbox else {}
    place = ("docker", str(HERE / "sandbox" / "compose.yaml")) if sandbox == "docker" else sandbox
    families = sorted({row["family"] for row in rows})
    if family not in (None, *families):
        raise ValueError(f"No task has that family. The families are {', '.join(families)}.")
    samples = [
        Sample(
            id=row["task_id"],
            input=briefs.get(row["task_id"], row["brief"]),
            metadata={name: row[name] for name in ("family", "origin", "difficulty")}
            | {"in_files": row["task_id"] in briefs},
            sandbox=place if row["task_id"] in briefs else None,
        )
        for row in rows
        if family in (None, row["family"])
    ]
    return Task(
        dataset=samples,
        setup=open_desk(max_steps),
        solver=work(),
        scorer=reward(),
        # A malformed call reaches no tool and so takes no step, but it does take a turn.
        turn_limit=max_steps,
        message_limit=message_limit,
        fail_on_error=False,
        display_name="«name»",
    )
