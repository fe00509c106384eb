"""Driving the real editor, on a virtual screen, with the scripts of tests/godot/editor."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from support.programs import empty_project, on_a_screen
from wits.host import bundle
from wits.shipping.godot.install import install_addon

_SCRIPTS = Path(__file__).parents[1] / "godot" / "editor"
_IMAGES = bundle.ROOT / "docs" / "images"
_SCREEN = 1600, 900
_PATIENCE_SECONDS = 300
_PLUGIN = '[plugin]\nname="Driver"\ndescription=""\nauthor=""\nversion=""\nscript="stage.gd"\n'
_SEEN = "Seen: "


def editor_project(tmp_path_factory):
    """An empty project that has Wits, in a folder with a space and an accent in its name."""
    project = empty_project(tmp_path_factory.mktemp("editor") / "Mön Jeu 2")
    with (project / "project.godot").open("a") as settings:
        settings.write('[rendering]\nrenderer/rendering_method="gl_compatibility"\n')
        settings.write(
            '[editor_plugins]\nenabled=PackedStringArray("res://addons/driver/plugin.cfg")\n'
        )
    install_addon(project)
    return project


def drive_editor(engine, project, script, expected=()):
    """Starts the editor for one script, and returns what that saw."""
    with contextlib.closing(Editor(engine, project)) as editor:
        return editor.play(script, expected=expected)


class Editor:
    """Plays one script after another, since starting the editor costs more than most of them do.

    It starts with the first script, and again after one that has failed. In between, it is frozen.
    """

    def __init__(self, engine, project):
        self.project = project
        self._engine = engine
        self._process = None

    def clear(self):
        """Closes what is open and deletes the designer's files. Returns the project."""
        if self._process:
            self.play("closing.gd")
        for path in self.project.iterdir():
            if path.name not in ("addons", ".godot", "project.godot"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        return self.project

    def play(self, script, size=_SCREEN, expected=()):
        """Returns what the script saw. The editor must log no error, warning or leak but those that
        match `expected`. With WITS_SCREENSHOTS set, the manual's screenshots are made anew."""
        self._process = self._process or self._start()
        with self._watched(expected) as lines:
            print(json.dumps([script, *size]), file=self._process.stdin, flush=True)
            seen = next((line for line in lines if line.startswith(_SEEN)), None)
            assert seen, f"the editor ended before {script} did"
        for picture in self.project.parent.glob("screenshots/*.png"):
            if os.environ.get("WITS_SCREENSHOTS") and (_IMAGES / picture.name).exists():
                shutil.copy(picture, _IMAGES)
        return json.loads(seen.removeprefix(_SEEN))

    def close(self):
        """Quits as the last script does it."""
        if self._process:
            with self._watched() as lines:
                self._process.stdin.close()
                list(lines)
                assert self._process.wait() == 0, "the editor did not quit cleanly"
            self._process.stdout.close()
            self._process = None

    def _start(self):
        driver = self.project / "addons/driver"
        driver.mkdir(exist_ok=True)
        for file in _SCRIPTS.glob("*.gd"):
            shutil.copy(file, driver)
        (driver / ".gdignore").touch()  # Or else a scan could reload a script while it plays.
        (driver / "plugin.cfg").write_text(_PLUGIN)
        window = ["--single-window", "--resolution", "{}x{}".format(*_SCREEN), "--position", "0,0"]
        # Drawing in software would take most of the time, so the scripts ask for each picture.
        godot = [self._engine.path, "--editor", "--path", self.project, "--disable-render-loop"]
        # The editor must neither read nor change the settings of whoever runs the tests.
        settings = {f"XDG_{kind}_HOME": str(self.project.parent) for kind in ("CONFIG", "DATA")}
        settings |= {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"}
        settings |= {"DRI_PRIME": "0"}  # Or else Godot tries out every graphics card.
        return subprocess.Popen(
            list(map(str, on_a_screen(*_SCREEN, *godot, *window))),
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        )

    @contextlib.contextmanager
    def _watched(self, expected=()):
        """Gives the editor's lines as they come. It is killed if anything goes wrong."""
        process, output, timers = self._process, [], []

        def kill_after(seconds):
            timers.append(threading.Timer(seconds, _kill_group, [process]))
            timers[-1].start()

        def read():
            for line in process.stdout:
                output.append(line)
                if "SCRIPT ERROR" in line or "Canceling suspended" in line:
                    kill_after(1)
                yield line

        kill_after(_PATIENCE_SECONDS)
        try:
            yield read()
            trouble = _find_trouble("".join(output), expected)
            assert not trouble, "\n".join(trouble)
        except BaseException as error:
            error.add_note("The editor printed:\n" + "".join(output)[-8000:])
            self._kill()
            raise
        finally:
            for timer in timers:
                timer.cancel()

    def _kill(self):
        with contextlib.suppress(BrokenPipeError), self._process as process:
            self._process = None
            _kill_group(process)


def _kill_group(process):
    """The virtual screen and the workers end too."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()


def _find_trouble(output, expected):
    allowed = "|".join(["Could not set V-Sync", *expected])
    trouble = re.findall("(?m)^.*(?:ERROR|WARNING|leaked).*(?:\n\\s+at: .*)?", output)
    return [lines for lines in dict.fromkeys(trouble) if not re.search(allowed, lines)]
