"""The family tree of a project's files."""

from pathlib import Path

from wits.worker.methods import Job, Message, method


@method
def grow_tree(job: Job, kind: str, files: list[str], branches: int) -> Message:
    from wits.workflows.family_trees import grow_project_tree

    return grow_project_tree(kind, list(map(Path, files)), branches, job.progress)
