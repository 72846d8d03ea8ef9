"""Puts a job's files into the sample's sandbox, and grades what becomes of them from outside it."""

import asyncio
import hashlib
import io
import json
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deskwork_runtime import HERE, DeskworkError
from inspect_ai.util import sandbox

ARCHIVE = ".desk.tar"
# Links, pipes and files too large to fetch get no checksum, and so count as missing.
CHECKSUMS = """xargs -0 sh -c 'find "$@" -maxdepth 0 -type f -size -65M -exec sha256sum -z {} +' sh"""


def read_briefs() -> dict[str, str]:
    """Each job's brief for work in files, by the task's id."""
    return json.loads((HERE / "jobs.json").read_text(encoding="utf-8"))


async def _runtime(*arguments: str) -> str:
    pipe = asyncio.subprocess.PIPE
    entry = HERE / "runtime" / "deskwork.mjs"
    child = await asyncio.create_subprocess_exec("node", entry, *arguments, stdout=pipe, stderr=pipe)
    output, errors = await child.communicate()
    if child.returncode != 0:
        raise DeskworkError(errors.decode(errors="replace"))
    return output.decode()


async def lay_desk(task_id: str) -> None:
    """Writes the job's folder into the sandbox's working directory."""
    archive = io.BytesIO()
    with TemporaryDirectory() as folder:
        await _runtime("desk", "--task", task_id, "--out", folder)
        with tarfile.open(fileobj=archive, mode="w") as tar:
            for entry in sorted(Path(folder).iterdir()):
                tar.add(entry, f"./{entry.name}")
    await sandbox().write_file(ARCHIVE, archive.getvalue())
    unpacked = await sandbox().exec(["sh", "-c", f"tar --no-same-owner -xf {ARCHIVE} && rm {ARCHIVE}"])
    if not unpacked.success:
        raise DeskworkError(f"The desk could not be unpacked in the sandbox: {unpacked.stderr}")


async def grade_desk(task_id: str) -> dict[str, Any]:
    """Repeats the sandbox's changes on a fresh desk. Only the desk's own paths are fetched, as bytes."""
    with TemporaryDirectory() as folder:
        await _runtime("desk", "--task", task_id, "--out", folder)
        paths = (path for path in Path(folder).rglob("*") if path.is_file())
        files = {f"./{path.relative_to(folder).as_posix()}": path for path in paths}
        listed = await sandbox().exec(["sh", "-c", CHECKSUMS], input="\0".join(files))
        checksums = {line[66:]: line[:64] for line in listed.stdout.split("\0")}
        for name, path in files.items():
            if name not in checksums:
                path.unlink()
            elif checksums[name] != hashlib.sha256(path.read_bytes()).hexdigest():
                path.write_bytes(await sandbox().read_file(name, text=False))
        return json.loads(await _runtime("grade", "--task", task_id, "--folder", folder))
