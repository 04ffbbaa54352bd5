"""Targets that refuse, hang and recover."""

import asyncio
import email
import email.policy
import socket
import threading

import pytest
from aiosmtpd.controller import Controller

from confcrawl.alerts import sending
from tests.alerts.conftest import SECRET
from tests.support.pages import DATES, home


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [({"status": 503}, "it answered with HTTP 503"), ({"delay": 300}, "did not answer in time")],
)
def test_an_outage_loses_nothing_and_repeats_nothing(confcrawl, listed, hook, trouble, reason):
    confcrawl("notify")
    hook.taken()
    hook.reply(**trouble)
    confcrawl("set", "ABC", "paper", "2026-12-11")
    assert reason in confcrawl("notify", status=1).stderr
    assert reason in confcrawl("report", status=1).stdout
    hook.taken()

    hook.reply()
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-25T02:00:00Z"
    confcrawl("notify")
    confcrawl("notify")
    assert "2026-12-11 23:59 AoE (was 2026-12-04" in hook.text()
    assert "Alerts" not in confcrawl("report", "--since", "60d", status=1).stdout


class Mailbox:
    def __init__(self):
        self.mails, self.trouble = [], None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.trouble == "hang":
            await asyncio.sleep(300)
        if self.trouble:
            return "451 Try again later"
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.mark.parametrize("trouble", ["refuse", "hang"])
def test_mail_waits_until_the_server_takes_it(confcrawl, listed, configure, trouble):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(box := Mailbox(), "127.0.0.1", port)
    configure(
        (f"mailto://127.0.0.1:{port}?from=crawler@lab.test&to=all@lab.test&cto=2", {"name": "lab list"})
    )
    assert "lab list (E-Mail) were not sent" in confcrawl("notify", status=1).stderr  # nothing listens yet
    server.start()
    try:
        box.trouble = trouble
        confcrawl("notify", status=1)
        box.trouble = None
        confcrawl("notify")
        confcrawl("notify")
    finally:
        server.stop()
    (mail,) = box.mails
    assert (mail["To"], mail["Subject"]) == ("all@lab.test", "2 new calls: ABC 2027, XYZ 2027")
    assert "Paper: 2026-12-04 23:59 AoE" in mail.get_body(["plain"]).get_content()


def test_a_crawl_sends_and_a_failing_target_neither_fails_it_nor_leaks(confcrawl, serve, new_hook, configure):
    working, broken, maintainer = new_hook(), new_hook(), new_hook()
    broken.reply(status=500, body=f"no such hook {SECRET}")
    configure((maintainer.url, {"report": True}), (broken.url, {}), (working.url, {}))
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    log = confcrawl("crawl", "-L", "DEBUG").stderr
    assert "Alerts for target 2 (JSON) were not sent, and are kept: it answered with HTTP 500." in log
    assert "“Paper submission: December 4, 2026”" in working.text()
    assert "target 2 (JSON): it answered with HTTP 500" in maintainer.text()
    assert SECRET not in log + confcrawl("db", "dump", "-").stdout

    broken.reply()
    assert "No edition needs a visit" in confcrawl("crawl", "--due").stderr
    assert "1 new call" in broken.text()
    assert not working.taken()


def test_two_commands_at_once_send_one_message(confcrawl, listed, hook):
    hook.reply(delay=0.7)
    both = [confcrawl.start("notify") for _ in range(2)]
    threads = [threading.Thread(target=confcrawl.finish, args=(each,)) for each in both]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [each.returncode for each in both] == [0, 0]
    assert len(hook.taken()) == 1


def test_what_is_too_long_for_one_message_is_split_between_editions(confcrawl, listed, hook, monkeypatch):
    monkeypatch.setattr(sending, "_LONGEST", 150)
    confcrawl("notify")
    assert [each["title"] for each in hook.taken()] == ["1 new call: ABC 2027", "1 new call: XYZ 2027"]


def test_a_test_message_and_a_dry_run_leave_the_news_pending(confcrawl, listed, hook):
    confcrawl("notify", "--test")
    assert hook.text().startswith("A test message")
    assert "ABC 2027: new call" in confcrawl("notify", "--dry-run").stdout
    assert not hook.taken()
    confcrawl("notify")
    assert "2 new calls" in hook.text()


def test_a_named_target_keeps_its_place_when_its_secret_changes(confcrawl, listed, new_hook, configure):
    for hook, expected in ((new_hook(), 1), (new_hook(), 0)):
        configure((hook.url, {"name": "chat"}))
        confcrawl("notify")
        assert len(hook.taken()) == expected


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        (f'[NOTIFY."https://127.0.0.1/{SECRET}"]', "write json:// for http://"),
        (f'[NOTIFY."nonsense://{SECRET}"]', "target 1: Apprise cannot use its URL"),
        (f'[NOTIFY."json://127.0.0.1/{SECRET}"]\ntag = "lab"', "no option 'tag'. Did you mean tags?"),
        (f'[NOTIFY."json://127.0.0.1/{SECRET}"]\nremind = "soon"', "remind is 'soon'"),
        (f'[NOTIFY."json://127.0.0.1/{SECRET}"]\n' * 2, "is not valid TOML"),
        (f"NOTIFY = '{{\"json://127.0.0.1/{SECRET}\"'", "is not valid JSON"),
        ("", "NOTIFY has no target"),
    ],
)
def test_a_wrong_setting_is_named_without_its_secret(confcrawl, setting, problem):
    (confcrawl.home / "settings.toml").write_text(setting)
    said = confcrawl("notify", status=2).stderr
    assert problem in said
    assert SECRET not in said
