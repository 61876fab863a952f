"""A one-node Slurm cluster on loopback, with all its files in one folder."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

from support.runs import ENVIRONMENT

CONFIG = """\
ClusterName=hubsieve
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs.txt
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=8 RealMemory=32000
PartitionName=main Nodes=node Default=YES State=UP
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(holds):
    for _ in range(200):
        if holds():
            return
        time.sleep(0.1)
    raise TimeoutError("Slurm did not start; see the logs in its folder.")


@contextmanager
def cluster(folder):
    """Yields the environment variables with which Slurm's commands find it."""
    host, ports = socket.gethostname().partition(".")[0], [free_port(), free_port()]
    config = CONFIG.format(folder=folder, host=host, ports=ports, user=getpass.getuser())
    (folder / "slurm.conf").write_text(config)
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    # The executor clears SLURM_CONF before it calls srun, so a wrapper sets it again.
    srun = f'#!/bin/sh\nSLURM_CONF="{folder}/slurm.conf" exec {shutil.which("srun")} "$@"\n'
    (folder / "srun").write_text(srun)
    (folder / "srun").chmod(0o755)
    variables = {
        "SLURM_CONF": str(folder / "slurm.conf"),
        "PATH": f"{folder}:{ENVIRONMENT['PATH']}",
    }
    environment = {**os.environ, **variables}
    with ExitStack() as running:

        def start(*command):
            log = running.enter_context((folder / f"{command[0]}.log").open("w"))
            daemon = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
            running.callback(daemon.wait, 30)
            running.callback(daemon.terminate)

        def is_idle():
            return (
                "idle"
                in subprocess.run(["sinfo"], env=environment, capture_output=True, text=True).stdout
            )

        files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        start(
            "munged",
            "--foreground",
            "--force",
            *(f"--{o}={folder}/munge.{f}" for o, f in files.items()),
        )
        wait_until((folder / "munge.socket").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node")
        wait_until(is_idle)
        running.callback(subprocess.run, ["scancel", "--partition=main"], env=environment)
        yield variables
