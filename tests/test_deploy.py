"""The files in deploy/: their commands must parse, and the workflow's steps must work night after night."""

import re
import shlex
import subprocess
from unittest.mock import patch

import pytest
import yaml

from confcrawl.commands import main
from confcrawl.commands.base import BaseCommand
from tests.support.actions import Repository
from tests.support.directories import CCFDDL
from tests.support.pages import home
from tests.support.program import CHECKOUT, wait_until

DEPLOY = CHECKOUT / "deploy"
WORKFLOW = yaml.safe_load((DEPLOY / "github-workflow.yml").read_text())
STEPS = [step for job in WORKFLOW["jobs"].values() for step in job["steps"]]


def command_lines():
    """The arguments of each `confcrawl` command in the files and their manual."""
    manual = (CHECKOUT / "docs/how-to/deploy.md").read_text()
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    scripts = {
        "crontab": re.findall(r"^[\d*].*", (DEPLOY / "crontab").read_text(), re.M),
        "compose": [service.get("command", "") for service in services],
        "workflow": [step.get("run", "") for step in STEPS],
        "manual": re.findall(r"```sh\n(.*?)```", manual, re.S),
    } | {
        unit.name: re.findall(r"^Exec.*", unit.read_text(), re.M) for unit in DEPLOY.glob("systemd/*.service")
    }
    for name, texts in scripts.items():
        found = re.findall(r"(?:^|bin/|hourly |crawl |\|\| )confcrawl ([^;|<>#\n]+)", "\n".join(texts), re.M)
        assert found, name
        for line in dict.fromkeys(map(str.strip, found)):
            for each in dict.fromkeys(re.sub(r"\$\S*CRAWL_OPTIONS\S*", to, line) for to in ("", "--queue")):
                yield pytest.param(shlex.split(each), id=f"{name}: {each.strip()}")


class ParsedError(Exception):
    pass


@pytest.mark.parametrize("arguments", list(command_lines()))
def test_each_command_line_is_accepted(arguments):
    with patch.object(BaseCommand, "process_options", side_effect=ParsedError), pytest.raises(ParsedError):
        main(arguments)


def test_the_image_is_given_what_it_copies_and_no_more():
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", (DEPLOY / "Dockerfile").read_text(), re.M)
    copied = {path for line in copies for path in line.split()}
    rules = [line for line in (CHECKOUT / ".dockerignore").read_text().splitlines() if line[0] != "#"]
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule[0] == "!"} == copied
    assert all((CHECKOUT / path).exists() for path in copied)


def test_hourly_lets_its_command_finish_on_sigterm(tmp_path):
    command = "trap 'sleep 0.2; touch ended; exit' TERM; touch began; while true; do sleep 0.05; done"
    with subprocess.Popen([DEPLOY / "hourly", "sh", "-c", command], cwd=tmp_path) as hourly:
        wait_until((tmp_path / "began").exists)
        hourly.terminate()
        assert hourly.wait(10) == 0
    assert (tmp_path / "ended").exists()


def test_no_expression_is_expanded_in_a_script():
    assert not [step["name"] for step in STEPS if "${{" in step.get("run", "")]


def extended_to(day):
    return home(
        "<h2>Important Dates</h2><ul><li>Paper submission $(touch expanded): "
        f"<s>December 4, 2026</s> December {day}, 2026</li></ul>"
    )


@pytest.fixture
def site(serve):
    return serve({"/2027/": extended_to(11)})


@pytest.fixture
def repository(confcrawl, site):
    without_2026 = re.sub(r" +- year: 2026.*?Belgium\n", "", CCFDDL, flags=re.S)
    files = {"conference/abc.yml": without_2026.replace("https://abc.test", site.url)}
    return Repository(WORKFLOW, confcrawl, files, {"CONFCRAWL_FILES": "conference"})


def test_the_workflow_opens_a_pull_request_and_adds_to_it_the_next_night(repository, site):
    assert repository.night(afresh="true") is None
    site.pages["/2027/"] = extended_to(18)
    assert repository.night() is None

    (first, opening), (second, comment) = repository.posts
    assert (first, second) == ("create", "comment")
    assert "2026-12-11" in opening
    assert "(touch expanded)" in opening
    assert not list(repository.folder.rglob("expanded"))
    assert re.search("2026-12-11.*→.*2026-12-18", comment)
    assert "2026-12-18 23:59:59'  # firm" in repository.git("show", "confcrawl/main:conference/abc.yml")
    assert repository.git("rev-list", "--count", "main..confcrawl/main") == "2"


def test_the_workflow_does_not_start_afresh_unasked(repository, site):
    assert repository.night() == "Restore the state"
    assert (repository.states, repository.posts, site.hits) == ([], [], [])
