# Where hubsieve changes how Snakemake runs jobs, for every rule at once. No other file reaches into
# Snakemake's classes. tests/workflow/test_engine.py holds each change against a toy workflow.

import logging
import subprocess
import time
from contextlib import contextmanager, nullcontext

import snakemake.dag
import snakemake.jobs
import snakemake.script
import snakemake.workflow
from snakemake.benchmark import benchmarked
from snakemake.exceptions import WorkflowError
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.settings.types import DeploymentMethod, RerunTrigger

from hubsieve.workflow import provenance, warm
from hubsieve.workflow.job import os_error_text
from hubsieve.workflow.outcome import last_words
from hubsieve.workflow.watch import Watch


@contextmanager
def plain_os_errors():
    try:
        yield
    except OSError as error:
        raise WorkflowError(os_error_text(error, CONFIG.results)) from None


class UndatedJob(snakemake.jobs.Job):
    """A job that no file's date can rerun."""

    __slots__ = ()

    @property
    async def output_mintime(self):
        return float("inf")

    async def outputs_older_than_script_or_notebook(self):
        for path in ():
            yield path


class LedgerReason(snakemake.jobs.Reason):
    def __init__(self, change):
        super().__init__()
        self.forced, self.derived, self.change = True, False, change

    def get_names(self):
        yield self.change

    def __str__(self):
        return self.change


class LedgerDAG(snakemake.dag.DAG):
    """Asks the ledger, and not dates or .snakemake/, which of hubsieve's jobs must rerun."""

    async def init(self, progress=False):
        self.watch = Watch(self, Path(CONFIG.results))
        self.executes = workflow.executor_plugin is not None and not workflow.dryrun
        self.moves_files = self.executes and not workflow.touch
        self.holds_lock = False
        # With `--rerun-triggers mtime`, Snakemake decides and the ledger only keeps the record.
        self.by_content = RerunTrigger.PARAMS in workflow.rerun_triggers
        persistence = workflow.persistence
        has_metadata, lock = persistence.has_metadata, persistence.lock
        if self.by_content:
            persistence.has_metadata = lambda job: not self.watch.owns(job) and has_metadata(job)
        if self.executes:
            persistence.lock = lambda: self.watched(lock)
        await super().init(progress)

    @contextmanager
    def watched(self, lock):
        """Snakemake holds its lock for just as long as it runs jobs, also when there are none."""
        with lock(), plain_os_errors():
            self.watch.ledger.open()
            self.holds_lock = True
            self.clear_pending()
            try:
                yield
            finally:
                failed = workflow.scheduler.failed if workflow.scheduler else []
                lines = list(last_words(self.watch.end(failed)))
                text = "\n".join(text for kind, text in lines)
                level = logging.ERROR if failed else logging.INFO
                logger.log(level, text, extra={"last_words": lines})

    async def update_needrun(self, create_inventory=False):
        ours = list(self.watch.jobs(self.jobs))
        if self.by_content:
            for job in ours:
                job.__class__ = UndatedJob
            for job, change in self.watch.changes(self.moves_files):
                self._reason[job] = LedgerReason(change)
        await super().update_needrun(create_inventory)
        for job in ours:
            self.reason(job).no_metadata = False
        self.clear_pending()

    def clear_pending(self):
        if self.holds_lock and self.moves_files:
            self.watch.clear_pending()

    def register_running(self, jobs):
        if self.executes:
            self.watch.start(jobs)
        super().register_running(jobs)

    async def finish(self, job, update_checkpoint_dependencies=True):
        if self.executes:
            self.watch.finish(job)
        return await super().finish(job, update_checkpoint_dependencies)


class WarmScript(snakemake.script.PythonScript):
    """Starts hubsieve's scripts with their libraries loaded, where that changes nothing else."""

    def execute_script(self, fname, edit=False):
        ours = Path(self.local_path).resolve().parent == SCRIPTS if self.is_local else False
        elsewhere = self.conda_env or self.container_img or self.env_modules or self.shadow_dir
        if not ours or elsewhere or self.threads > 1 or not warm.is_worthwhile(len(workflow.dag)):
            return super().execute_script(fname, edit)
        status = warm.run(fname, self.resources.get("tmpdir"), self.watching)
        if status:
            raise subprocess.CalledProcessError(status, self.local_path)

    def watching(self, process):
        record = self.bench_record
        return nullcontext() if record is None else benchmarked(process, record)


class SteadyScheduler(JobScheduler):
    """Spares the scheduler two costs that grow with the number of jobs."""

    next_look = 0

    async def update_input_sizes(self, jobs):
        """Snakemake would size the inputs of every ready job again at each turn."""
        for path in {path for job in jobs for path in job.input} - self._input_sizes.keys():
            self._input_sizes[path] = await path.size() if await path.exists() else None

    def _schedule_reevalutation(self, delay):
        """Each turn sets a timer for another, so every finished job would add a turn a second."""
        if time.monotonic() >= self.next_look:
            self.next_look = time.monotonic() + delay
            super()._schedule_reevalutation(delay)


SCRIPTS = Path(workflow.current_basedir.get_path_or_uri(secret_free=True), "../scripts").resolve()
if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    provenance.use_pinned_versions()
# On a cluster's node, Snakemake runs the one job that the submitting host chose.
if workflow.is_main_process:
    snakemake.workflow.DAG = LedgerDAG
    snakemake.workflow.JobScheduler = SteadyScheduler
    snakemake.script.PythonScript = WarmScript
