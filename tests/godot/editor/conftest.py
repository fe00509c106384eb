from contextlib import closing

import pytest

from support.editor import Editor, editor_project


@pytest.fixture(scope="module")
def editor(engine, tmp_path_factory):
    """The classes of a file share one editor, in which each plays a script of its own."""
    with closing(Editor(engine, editor_project(tmp_path_factory))) as editor:
        yield editor


@pytest.fixture(scope="class")
def project(editor):
    """The editor's project, with nothing in it but Wits."""
    return editor.clear()
