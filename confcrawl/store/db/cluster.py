"""A private PostgreSQL, started by the first command that needs it and stopped by the last to exit.

It has no TCP port, and its socket is in a folder that only its owner (and root) can enter.
"""

import fcntl
import os
import pwd
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import psycopg
from psycopg.conninfo import make_conninfo

from confcrawl.errors import ConfcrawlError
from confcrawl.store.db.binaries import find_binaries

_ROLE = "confcrawl"
_PORT = 5432  # only the socket's name; fixed, so that PGPORT cannot change it
_LONGEST_SOCKET_FOLDER = 85
_WAIT_SECONDS = 120
_VACUUM_SECONDS = 20 * 3600  # under a day, so that each nightly crawl finds it due


class PrivateCluster:
    def __init__(self, home: Path, configured_binaries: str = "") -> None:
        self._home, self._folder = home, home / "postgres"
        self._configured_binaries = configured_binaries
        self._held = ExitStack()
        self._descriptor = -1
        self._users: IO[bytes] | None = None

    def acquire(self) -> str:
        """Register as a user of the cluster, start it if needed, and return a connection string."""
        try:
            self._home.mkdir(parents=True, exist_ok=True)
            with self._turn():
                self._open_folder()
                self._users = self._held.enter_context((self._home / "postgres.users").open("ab"))
                fcntl.flock(self._users, fcntl.LOCK_SH)
                self._ensure_running()
        except BaseException as error:
            self._held.close()
            self._users = None
            if isinstance(error, OSError):
                raise ConfcrawlError(
                    f"Cannot keep the database in {self._home}: {error.strerror}. "
                    "Set CONFCRAWL_HOME to a folder of your own."
                ) from None
            raise
        return self._conninfo()

    def release(self) -> None:
        if self._users is None:
            return
        users, self._users = self._users, None
        with suppress(OSError), self._turn(), self._held:
            # Fails if another command holds the lock. The kernel releases that of a killed command.
            fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                self._vacuum_daily()
            finally:
                self._stop_server()

    def stop(self) -> bool:
        """Stop the server, and return whether it was running."""
        if not (self._folder / "data").exists():
            return False
        try:
            with self._turn(), self._held, (self._home / "postgres.users").open("ab") as users:
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self._open_folder()
                return self._stop_server()
        except BlockingIOError:
            raise ConfcrawlError(
                "Another command is using the database, and will stop it when it ends."
            ) from None
        except OSError as error:
            raise ConfcrawlError(f"Cannot reach the database in {self._home}: {error.strerror}.") from None

    def _vacuum_daily(self) -> None:
        """The server rarely runs long enough for autovacuum to start."""
        stamp = self._home / "postgres.vacuumed"
        if stamp.exists() and time.time() - stamp.stat().st_mtime < _VACUUM_SECONDS:
            return
        with suppress(psycopg.Error), psycopg.connect(self._conninfo(), autocommit=True) as connection:
            connection.execute("VACUUM (ANALYZE)")
            stamp.touch()

    def _stop_server(self) -> bool:
        done = self._run("pg_ctl", "stop", "--wait", "--mode=fast", "-D", f"{self._server_view}/data")
        return done.returncode == 0

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Only one command at a time creates, starts or stops the cluster."""
        with (self._home / "postgres.lock").open("ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _open_folder(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        if os.geteuid() == 0 and self._folder.stat().st_uid == 0:
            account = _unprivileged_account()
            os.chown(self._folder, account.pw_uid, account.pw_gid)
        self._descriptor = os.open(self._folder, os.O_RDONLY | os.O_DIRECTORY)
        self._held.callback(os.close, self._descriptor)

    @property
    def _server_view(self) -> str:
        """The folder, by a path that the server can use.

        Going through a descriptor gets around a closed parent (under root the server runs as another
        user, who cannot enter /root), odd characters, and the length limit on a socket's path.
        """
        if Path("/proc/self/fd").is_dir():
            return f"/proc/self/fd/{self._descriptor}"
        if len(os.fsencode(self._folder)) > _LONGEST_SOCKET_FOLDER:
            raise ConfcrawlError(
                f"{self._home} is too long for a socket. Set CONFCRAWL_HOME to a shorter one."
            )
        return str(self._folder)

    def _conninfo(self) -> str:
        host = self._server_view.replace("/proc/self/", f"/proc/{os.getpid()}/", 1)
        return make_conninfo(host=host, port=_PORT, user=_ROLE, dbname="postgres", connect_timeout=10)

    def _ensure_running(self) -> None:
        if not (self._folder / "data").exists():
            self._create()
        deadline = time.monotonic() + _WAIT_SECONDS
        # A command that was killed may have left the server starting, or stopping.
        while (state := self._ping()) == psycopg.pq.Ping.REJECT and time.monotonic() < deadline:
            time.sleep(0.1)
        if state != psycopg.pq.Ping.OK:
            self._start()

    def _ping(self) -> int:
        return psycopg.pq.PGconn.ping(self._conninfo().encode())

    def _create(self) -> None:
        # Under another name first, so that an interrupted initdb leaves no half-made cluster.
        shutil.rmtree(self._folder / "new", ignore_errors=True)
        options = (f"--username={_ROLE}", "--auth=trust", "--encoding=UTF8", "--locale=C")
        done = self._run("initdb", *options, "-D", f"{self._server_view}/new")
        if done.returncode:
            raise ConfcrawlError(
                f"Could not create the database in {self._folder}: {_complaint(done.stdout)}"
            )
        (self._folder / "new").rename(self._folder / "data")

    def _start(self) -> None:
        view, log = self._server_view, self._folder / "log"
        log.unlink(missing_ok=True)
        options = shlex.join(["-h", "", "-p", str(_PORT), "-k", f'"{view}"'])
        wait = ("--wait", f"--timeout={_WAIT_SECONDS}")
        done = self._run("pg_ctl", "start", *wait, "-D", f"{view}/data", "-l", f"{view}/log", "-o", options)
        if done.returncode:
            said = log.read_text(errors="replace") if log.exists() else done.stdout
            raise ConfcrawlError(f"The database in {self._folder} did not start: {_complaint(said)}")

    def _run(self, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        version = self._folder / "data" / "PG_VERSION"
        major = version.read_text().strip() if version.exists() else None
        owner = self._folder.stat()
        identity: dict[str, Any] = {}
        if os.geteuid() == 0:
            identity = {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
        # The server must inherit neither our locks nor our output, for which cron would wait.
        return subprocess.run(
            [find_binaries(self._configured_binaries, major) / program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C"},
            pass_fds=[self._descriptor],
            start_new_session=True,
            check=False,
            **identity,
        )


def _unprivileged_account() -> pwd.struct_passwd:
    """PostgreSQL refuses to run as root."""
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise ConfcrawlError('PostgreSQL cannot run as root, and there is no user "postgres" or "nobody".')


def _complaint(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no reason"]
    return next((line for line in lines if "FATAL" in line or "error" in line), lines[-1]).strip()
