#!/usr/bin/env python3
"""A sweep run as a Slurm array, with one task killed and requeued, merges to the rows of a local run.

Starts a one-node Slurm of its own, on loopback and in a temporary folder. Needs root, and Debian's slurmctld, slurmd,
slurm-client and munge.
"""

import contextlib
import csv
import os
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
PATIENCE_SECONDS = 300

CONFIGURATION = """\
ClusterName=check
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket={root}/munge.socket,cred_expire=5
SlurmUser=root
StateSaveLocation={root}/state
SlurmdSpoolDir={root}/spool
SlurmctldPidFile={root}/slurmctld.pid
SlurmdPidFile={root}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0,bf_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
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


def free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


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
    controller_port, node_port = free_ports()
    settings = CONFIGURATION.format(host=host, root=root, controller_port=controller_port, node_port=node_port)
    (root / "slurm.conf").write_text(settings)
    os.environ["SLURM_CONF"] = str(root / "slurm.conf")
    (root / "munge.key").touch(0o600)
    (root / "munge.key").write_bytes(os.urandom(128))
    files = [f"--{kind}-file={root}/munge.{kind}" for kind in ("key", "pid", "seed")]
    with daemon(root / "munged.log", "munged", "--foreground", "--force", f"--socket={root}/munge.socket", *files):
        wait_for("munge", (root / "munge.socket").exists)
        with daemon(root / "slurmctld.log", "slurmctld", "-D"), daemon(root / "slurmd.log", "slurmd", "-D"):
            wait_for("the node", lambda: run("sinfo", "--noheader", "--format=%t").strip() == "idle")
            try:
                yield
            finally:
                run("scancel", "--partition=all")
                wait_for("the jobs to end", queue_is_empty)


def kill_midway(folder: Path) -> None:
    """Kills the plybench that writes to `folder` as soon as it has finished one job."""
    journal = folder / "journal.jsonl"
    wait_for("a finished job", lambda: journal.exists() and journal.stat().st_size, every=0.005)
    for descriptor in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            words = descriptor.read_bytes().split(b"\0")
            if words[0] == os.fsencode(PLYBENCH) and os.fsencode(folder) in words:
                os.kill(int(descriptor.parent.name), signal.SIGKILL)
                return
    raise AssertionError("the task ended before it could be killed")


def untimed_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return [{name: row[name] for name in row if not {"time", "ms", "nps"} & set(name.split("_"))} for row in rows]


def check(root: Path) -> None:
    out = root / "a sweep"
    with cluster(root):
        run(SCRIPT, "--shards", "2", "--out", out, "--", *EXPERIMENT)
        kill_midway(out / "shard-1")
        run(PLYBENCH, *EXPERIMENT, "--out", root / "local")
        wait_for("the merge", queue_is_empty)
    log = (out / "logs/shard-1.log").read_text()
    assert "requeueing" in log and "Resuming" in log, "the killed task did not resume"
    tables = sorted(path.name for path in (root / "local").glob("*.csv"))
    assert {"positions.csv", "sweep.csv"} <= set(tables), tables
    for name in tables:
        assert untimed_rows(out / "merged" / name) == untimed_rows(root / "local" / name), f"{name} differs"
    print(f"Slurm: after a kill and a requeue, {', '.join(tables)} equal a local run's")


def obstacle() -> str | None:
    if missing := [name for name in ("munged", "slurmctld", "slurmd", "sbatch") if not shutil.which(name)]:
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
