"""Runs a workflow's scripts as GitHub Actions would, against a bare repository and a stand-in for `gh`."""

import re
import shlex
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from tests.support.program import CHECKOUT

# It keeps its facts in the folder $HUB, and answers as the workflow's --jq filters would.
_GH = """#!/bin/sh -e
: "${GH_TOKEN:?}"
cd "$HUB"
for last; do :; done
case "$1 $2" in
    "api "*) ls artifacts | tail -n 1 ;;
    "auth setup-git") ;;
    "run download") cp -R "artifacts/$3" "$last" ;;
    "pr list") [ ! -e open ] || echo 7 ;;
    "pr create" | "pr comment")
        [ ! -e refusing ]
        cp "$last" "posts/$GITHUB_RUN_ID.$2"
        touch open ;;
    *) exit 64 ;;
esac
"""


class Repository:
    def __init__(self, workflow, program, files, variables):
        self._workflow, self._program, self._variables, self._run = workflow, program, variables, 100
        self.folder = program.folder
        self.hub, self._origin, self._bin = (self.folder / name for name in ("hub", "origin.git", "bin"))
        for folder in (self.hub / "artifacts", self.hub / "posts", self._origin, self._bin):
            folder.mkdir(parents=True)
        confcrawl = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m confcrawl "$@"\n'
        for name, script in {"gh": _GH, "confcrawl": confcrawl}.items():
            (self._bin / name).write_text(script)
            (self._bin / name).chmod(0o755)
        self._env = {k: v for k, v in program.env.items() if not k.startswith(("GIT_", "GH_", "GITHUB_"))} | {
            "PATH": f"{self._bin}:{program.env['PATH']}",
            "PYTHONPATH": str(CHECKOUT),
            "GIT_CONFIG_GLOBAL": "/dev/null",
            "GITHUB_REF_NAME": "main",
            "GITHUB_REPOSITORY": "someone/deadlines",
            "HUB": str(self.hub),
        }
        seed = self.folder / "seed"
        for name, text in files.items():
            (seed / name).parent.mkdir(parents=True, exist_ok=True)
            (seed / name).write_text(text)
        self.git("init", "--bare", "--initial-branch=main")
        self.git(f"--work-tree={seed}", "add", "--all")
        self.git(f"--work-tree={seed}", "-c", "user.name=A", "-c", "user.email=a@abc.test", "commit", "-mA")

    def git(self, *arguments):
        command = ["git", *map(str, arguments)]
        return subprocess.check_output(command, cwd=self._origin, env=self._env, text=True).strip()

    @property
    def states(self):
        return sorted((self.hub / "artifacts").iterdir())

    @property
    def posts(self):
        return [(post.suffix[1:], post.read_text()) for post in sorted((self.hub / "posts").iterdir())]

    def night(self, **inputs):
        """Returns the name of the step that failed, if any did."""
        self._run += 1
        for name, job in self._workflow["jobs"].items():
            if failed := self._job(job, self.folder / f"{self._run}-{name}", inputs):
                return failed
        return None

    def _job(self, job, temp, inputs):
        self._program.sql("DROP SCHEMA IF EXISTS confcrawl CASCADE")  # each job has a new machine
        workspace = self.folder / "workspace"
        shutil.rmtree(workspace, ignore_errors=True)
        self.git("clone", "--quiet", "--depth=1", self._origin.as_uri(), workspace)
        temp.mkdir()
        (temp / "env").touch()
        context = {"runner.temp": str(temp), "github.token": "token", "github.ref_name": "main"}
        context |= {f"inputs.{name}": value for name, value in inputs.items()}
        context |= {f"vars.{name}": value for name, value in self._variables.items()}
        now = datetime(2026, 11, 1, 3, tzinfo=UTC) + timedelta(days=self._run - 100)
        machine = self._env | {
            "CONFCRAWL_NOW": now.isoformat(),
            "GITHUB_ENV": str(temp / "env"),
            "GITHUB_RUN_ID": str(self._run),
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "RUNNER_TEMP": str(temp),
        }
        failed = None
        for step in job["steps"]:
            added = dict(line.split("=", 1) for line in (temp / "env").read_text().splitlines())
            context |= {f"env.{name}": value for name, value in added.items()}
            if step.get("name", "").startswith("Install") or not _runs(step.get("if"), context, failed):
                continue
            if "uses" in step:
                self._action(step["uses"], _expanded(step["with"], context))
                continue
            given = self._workflow["env"] | job.get("env", {}) | step.get("env", {})
            command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            env = machine | added | _expanded(given, context)
            status = subprocess.run(command, cwd=workspace, env=env, timeout=150, check=False).returncode
            context[f"steps.{step.get('id')}.outcome"] = "failure" if status else "success"
            failed = failed or (step["name"] if status else None)
        return failed

    def _action(self, name, options):
        artifact = self.hub / "artifacts" / str(self._run)
        if "upload-artifact" in name:
            artifact.mkdir(exist_ok=True)
            shutil.copy(options["path"], artifact)
        elif "download-artifact" in name:
            shutil.copytree(artifact, options["path"])


def _expanded(mapping, context):
    return {
        name: re.sub(r"\$\{\{ (\S+) }}", lambda match: context.get(match[1], ""), str(value))
        for name, value in mapping.items()
    }


def _runs(condition, context, failed):
    """As much of the language of `if` as the workflow uses."""
    if condition is None:
        return not failed
    if match := re.fullmatch(r"\$\{\{ !cancelled\(\) && (\S+) == '(\w+)' }}", condition):
        return context.get(match[1]) == match[2]
    assert re.fullmatch(r"[\w.]+( \|\| [\w.]+)*", condition), condition
    return not failed and any(context.get(name) for name in condition.split(" || "))
