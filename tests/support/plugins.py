"""Installing plugins for a test, never into the environment that the tests run in."""

import os
import site
import subprocess
import venv
from textwrap import dedent

SOUND_RULE = '''
from tablerules import Audience, Rule, Text, hook

class Mine(Rule[None]):
    """Says hello."""

    @hook
    def widgets(self):
        yield Text("hello", "Greeting", "Hello", audience=Audience.EVERYONE)
'''


class Site:
    """A folder of installed packages, written as an installer would leave them."""

    def __init__(self, folder):
        self.folder = folder
        paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
        self.env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}

    def install(self, package, source=SOUND_RULE, *, files=None, **groups):
        """Each of `groups` maps names to attributes of the package, or to None for itself."""
        module = package.replace("-", "_")
        points = [
            f"[tablerules.{group}]\n"
            + "".join(f"{name} = {module}{f':{to}' if to else ''}\n" for name, to in named.items())
            for group, named in groups.items()
        ]
        contents = {
            f"{module}/__init__.py": source,
            f"{module}-1.0.dist-info/METADATA": f"Name: {package}\nVersion: 1.0\n",
            f"{module}-1.0.dist-info/entry_points.txt": "\n".join(points),
            **{f"{module}/{name}": text for name, text in (files or {}).items()},
        }
        for name, text in contents.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(dedent(text), encoding="utf-8")


class Environment:
    """A virtual environment that borrows the tests' packages, so that it needs no network."""

    def __init__(self, folder):
        builder = venv.EnvBuilder(symlinks=os.name != "nt")
        builder.create(folder)
        self.python = builder.ensure_directories(folder).env_exe
        (packages,) = site.getsitepackages([str(folder)])[:1]
        lines = [f"import site; site.addsitedir({each!r})\n" for each in site.getsitepackages()]
        with open(f"{packages}/zz-borrowed.pth", "w", encoding="utf-8") as file:  # noqa: PTH123
            file.writelines(lines)
        # To pip, "no build isolation = 0" means that there is none.
        self.env = os.environ | {
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "0",
            "NO_COLOR": "1",
            "PYTEST_ADDOPTS": "-p no:schemathesis -p no:hypothesispytest",
        }

    def run(self, module, *args, cwd):
        """Run `python -m module`, which must succeed, and return what it printed."""
        isolation = ["--no-isolation"] if module == "build" else []
        done = subprocess.run(
            [self.python, "-m", module, *map(str, args), *isolation],
            cwd=cwd,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def unwrapped(text):
    """Return text on one line, however a terminal's width had broken it."""
    return " ".join(text.replace("-\n", "-\0").split()).replace("\0 ", "")
