#!/usr/bin/env python3
"""Experiments on other machines end as on this one, although a task or a worker is killed midway.

Starts a Slurm of two nodes and an ssh server of its own, on loopback and in a temporary folder. Needs root, and
Debian's slurmctld, slurmd, slurm-client, munge and openssh-server.
"""

import contextlib
import csv
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

PLYBENCH = str(Path(os.environ["PLYBENCH"]).resolve())
SCRIPT = Path("scripts/slurm.sh").resolve()
EXPERIMENT = ["sweep", "-e", "lmr", "--set", "nmp.reduction=2..4", "--first", "4", "--nodes", "400k"]
GAMES = {
    "test": ["match", "-e", "lmr", "-e", "nmp", "--nodes", "1500", "--sprt", "--elo0", "0", "--elo1", "40"],
    "tuning": [
        "tune",
        "-e",
        "lmr",
        "--set",
        "lmr.base=0..200",
        "--nodes",
        "1k",
        "--games",
        "100",
        "--match-games",
        "4",
    ],
}
NODES = ["one", "two"]
PATIENCE_SECONDS = 300

CONFIGURATION = """\
ClusterName=check
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket={root}/munge.socket,cred_expire=5
SlurmUser=root
StateSaveLocation={root}/state
SlurmdSpoolDir={root}/spool-%n
SlurmctldPidFile={root}/slurmctld.pid
SlurmdPidFile={root}/slurmd-%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0,bf_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=one NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]} CPUs=1
NodeName=two NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]} CPUs=1
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_for(what: str, happened: Callable[[], object], every: float = 0.25) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not happened():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(every)


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextlib.contextmanager
def daemon(log: Path, *command: str) -> Iterator[None]:
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            yield
        finally:
            process.terminate()


def queue_is_empty() -> bool:
    return not run("squeue", "--noheader")


@contextlib.contextmanager
def cluster(root: Path) -> Iterator[None]:
    host = socket.gethostname().split(".")[0]
    settings = CONFIGURATION.format(host=host, root=root, ports=free_ports(3))
    (root / "slurm.conf").write_text(settings)
    os.environ["SLURM_CONF"] = str(root / "slurm.conf")
    (root / "munge.key").touch(0o600)
    (root / "munge.key").write_bytes(os.urandom(128))
    files = [f"--{kind}-file={root}/munge.{kind}" for kind in ("key", "pid", "seed")]
    with daemon(root / "munged.log", "munged", "--foreground", "--force", f"--socket={root}/munge.socket", *files):
        wait_for("munge", (root / "munge.socket").exists)
        with contextlib.ExitStack() as daemons:
            daemons.enter_context(daemon(root / "slurmctld.log", "slurmctld", "-D"))
            for node in NODES:
                daemons.enter_context(daemon(root / f"slurmd-{node}.log", "slurmd", "-D", "-N", node))
            wait_for("the nodes", lambda: run("sinfo", "--noheader", "--format=%t %D").strip() == "idle 2")
            try:
                yield
            finally:
                run("scancel", "--partition=all")
                wait_for("the jobs to end", queue_is_empty)


@contextlib.contextmanager
def ssh_server(root: Path) -> Iterator[list[str]]:
    """Gives the command that reaches it."""
    for key in ("host", "user"):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", root / f"{key}.key")
    Path("/run/sshd").mkdir(exist_ok=True)
    (port,), log = free_ports(1), root / "sshd.log"
    settings = [f"ListenAddress=127.0.0.1:{port}", f"AuthorizedKeysFile={root}/user.key.pub", "StrictModes=no"]
    settings += ["PidFile=none", "PasswordAuthentication=no", "KbdInteractiveAuthentication=no", "UsePAM=yes"]
    server = [str(shutil.which("sshd")), "-D", "-e", "-f", "/dev/null", "-h", f"{root}/host.key"]
    (root / "known_hosts").write_text(f"[127.0.0.1]:{port} {(root / 'host.key.pub').read_text()}")
    with daemon(log, *server, *(f"-o{setting}" for setting in settings)):
        wait_for("sshd", lambda: "listening" in log.read_text(), every=0.05)
        client = ["ssh", "-F", "/dev/null", "-oBatchMode=yes", f"-oUserKnownHostsFile={root}/known_hosts"]
        yield [*client, "-i", f"{root}/user.key", "-p", str(port), "127.0.0.1"]


def kill_midway(folder: Path, word: str, variable: str = "") -> None:
    """Once `folder` has a finished job, kills a plybench with this word among its arguments, and with this variable."""
    journal = folder / "journal.jsonl"
    wait_for("a finished job", lambda: journal.exists() and journal.stat().st_size, every=0.005)
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            words = (process / "cmdline").read_bytes().split(b"\0")
            is_meant = words[0] == os.fsencode(PLYBENCH) and os.fsencode(word) in words
            if is_meant and os.fsencode(variable) in (process / "environ").read_bytes():
                os.kill(int(process.name), signal.SIGKILL)
                return
    raise AssertionError("it ended before it could be killed")


def untimed_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return [{name: row[name] for name in row if not {"time", "ms", "nps"} & set(name.split("_"))} for row in rows]


def check_shards(root: Path) -> None:
    out = root / "a sweep"
    run(SCRIPT, "--shards", "2", "--out", out, "--", *EXPERIMENT)
    kill_midway(out / "shard-1", str(out / "shard-1"))
    run(PLYBENCH, *EXPERIMENT, "--out", root / "local")
    wait_for("the merge", queue_is_empty)
    log = (out / "logs/shard-1.log").read_text()
    assert "requeueing" in log and "Resuming" in log, "the killed task did not resume"
    tables = sorted(path.name for path in (root / "local").glob("*.csv"))
    assert {"positions.csv", "sweep.csv"} <= set(tables), tables
    for name in tables:
        assert untimed_rows(out / "merged" / name) == untimed_rows(root / "local" / name), f"{name} differs"
    print(f"Slurm: after a kill and a requeue, {', '.join(tables)} equal a local run's")


def assert_same_games(folder: Path, local: Path, log: str) -> None:
    assert "is started again" in log, f"no worker was lost:\n{log}"
    names = [name for name in ("sprt.csv", "games.pgn", "paths.csv", "tuned.toml") if (local / name).exists()]
    assert len(names) == 2, names
    for name in names:
        there, here = (re.sub(r"[\d.]+s,|\[Date .*", "", (it / name).read_text()).split() for it in (folder, local))
        assert there == here, f"{folder / name} differs"


def check_slurm_workers(root: Path) -> None:
    for name, command in GAMES.items():
        out = root / f"a {name}"
        run(SCRIPT, "--shards", "2", "--out", out, "--", *command)
        kill_midway(out / "merged", "worker", f"SLURM_SUBMIT_DIR={root}")
        wait_for(f"the {name}", queue_is_empty)
        log = (out / "logs/merged.log").read_text()
        assert all(f" on {node} " in log for node in NODES), log
        assert_same_games(out / "merged", root / name, log)
        print(f"Slurm: the {name} on two nodes, with a worker killed, ends as on one machine")


def check_ssh_workers(root: Path, ssh: list[str]) -> None:
    workers = ["--worker", shlex.join([*ssh, "env", f"CHECK={root}"])] * 2
    for name, command in GAMES.items():
        out = root / f"{name} by ssh"
        line = [PLYBENCH, *command, *workers, "--jobs", "1", "--out", str(out)]
        with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
            kill_midway(out, "worker", f"CHECK={root}")
            log = process.communicate()[1]
        assert process.returncode == 0, log
        assert_same_games(out, root / name, log)
        print(f"ssh: the {name}, with a worker killed, ends as on one machine")


def check(root: Path) -> None:
    os.chdir(root)
    for name, command in GAMES.items():
        subprocess.run([PLYBENCH, *command, "--out", name], check=True, capture_output=True)
    with ssh_server(root) as ssh:
        check_ssh_workers(root, ssh)
    with cluster(root):
        check_slurm_workers(root)
        check_shards(root)


def obstacle() -> str | None:
    if missing := [name for name in ("munged", "slurmctld", "slurmd", "sbatch", "sshd") if not shutil.which(name)]:
        return f"{', '.join(missing)} not installed"
    if os.geteuid() != 0:
        return "slurmd needs root"
    # The daemons listen on the address of the host's name.
    if not socket.gethostbyname(socket.gethostname()).startswith("127."):
        return "the host's name does not resolve to loopback"
    return None


def main() -> None:
    os.environ["PATH"] += ":/usr/sbin"
    os.environ["PLYBENCH"] = PLYBENCH
    if reason := obstacle():
        print(f"Slurm: SKIPPED, {reason}")
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            check(Path(folder))
        except BaseException:
            for log in Path(folder).rglob("*.log"):
                print(f"--- {log.name}", *log.read_text().splitlines()[-15:], sep="\n", file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
