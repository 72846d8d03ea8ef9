"""The pack's tasks, for verifiers v1."""

from collections.abc import Iterator

from verifiers.v1.agent import Agents
from verifiers.v1.configs.agent import AgentConfig
from verifiers.v1.configs.env import EnvConfig
from verifiers.v1.env import Env
from verifiers.v1.harnesses.null import NullHarnessConfig
from verifiers.v1.mcp import SharedToolsetConfig, Toolset
from verifiers.v1.runtimes import Runtime, SubprocessConfig
from verifiers.v1.task import Task, TaskData
from verifiers.v1.taskset import Taskset, TasksetConfig
from verifiers.v1.trace import Trace
from verifiers.v1.utils.decorators import reward
from verifiers.v1.utils.loaders import harness_class

from .deskwork_runtime import MAX_STEPS, DeskworkError, read_tasks, score_episode, start_episode
from .toolset import DeskworkState, DeskworkToolset


class DeskworkData(TaskData):
    task_id: str
    family: str
    origin: str
    difficulty: str


class DeskworkTask(Task[DeskworkData, DeskworkState]):
    @property
    def key(self) -> str:
        return self.data.task_id

    async def setup(self, trace: Trace, runtime: Runtime) -> None:
        trace.state.episode_url, trace.state.tools = await start_episode(self.data.task_id)

    @reward(weight=1.0)
    async def deskwork(self, trace: Trace) -> float:
        if trace.state.fault:
            raise DeskworkError(trace.state.fault)
        score = await score_episode(trace.state.episode_url)
        trace.record_metric("success", float(score["success"]))
        trace.info["checks"] = score["checks"]
        return float(score["reward"])


class DeskworkConfig(TasksetConfig):
    family: str | None = None
    """Only the tasks of this family."""
    tools: SharedToolsetConfig = SharedToolsetConfig()


class DeskworkTaskset(Taskset[DeskworkTask, DeskworkConfig]):
    @classmethod
    def toolsets(cls, config: DeskworkConfig) -> list[Toolset]:
        return [DeskworkToolset(config.tools)]

    def load(self) -> Iterator[DeskworkTask]:
        rows = read_tasks()
        families = sorted({row["family"] for row in rows})
        if self.config.family not in (None, *families):
            raise ValueError(f"No task has that family. The families are {', '.join(families)}.")
        for row in rows:
            if self.config.family in (None, row["family"]):
                labels = {name: row[name] for name in ("task_id", "family", "origin", "difficulty")}
                data = DeskworkData(id=row["task_id"], name=row["task_id"], prompt=row["brief"], **labels)
                yield DeskworkTask(data, self.config.task)


class DeskworkEnvConfig(EnvConfig):
    agent: AgentConfig = AgentConfig(
        harness=NullHarnessConfig(id="null"), runtime=SubprocessConfig(), max_turns=MAX_STEPS
    )
    """By default the model has the desk's tools and no shell."""


class DeskworkEnv(Env[DeskworkEnvConfig]):
    def __init__(self, config: DeskworkEnvConfig) -> None:
        harness, runtime = config.agent.harness, config.agent.runtime
        has_shell = harness is None or harness_class(harness.id).EXECUTES_CODE
        if has_shell and isinstance(runtime, SubprocessConfig):
            raise ValueError(
                "A shell on this machine could read the answers in this package. "
                "Give that harness a container, with --env.agent.runtime.type docker."
            )
        super().__init__(config)

    async def run(self, task: Task, agents: Agents) -> None:
        await agents.agent.run(task)
