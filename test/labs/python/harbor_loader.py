"""Loads every task folder with Harbor's own classes, and prints how many there are."""

import sys
from pathlib import Path

import yaml
from harbor.models.task.task import Task
from harbor.models.task.verifier_mode import resolve_verifier_environment_definition

folders = sorted(Path(sys.argv[1]).iterdir())
for folder in folders:
    assert Task.is_valid_dir(folder), folder
    task = Task(folder)
    assert task.instruction.strip() and "canary" not in task.instruction
    assert task.paths.solve_path.is_file()
    verifier = resolve_verifier_environment_definition(task.config, task.paths)
    assert verifier is not None and verifier.directory == task.paths.tests_dir, verifier
    (artifact,) = task.config.artifacts
    if (task.paths.environment_dir / "files").is_dir():
        assert artifact.source == "/app" and not task.config.environment.mcp_servers
        assert sorted(path.name for path in task.paths.environment_dir.iterdir()) == ["Dockerfile", "files"]
        continue
    services = yaml.safe_load((task.paths.environment_dir / "docker-compose.yaml").read_text())["services"]
    (server,) = task.config.environment.mcp_servers
    assert artifact.service in services and server.url.startswith(f"http://{artifact.service}:")
print(len(folders))
