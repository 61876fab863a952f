"""The ledger's view of Snakemake's graph of jobs, for rules/engine.smk."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hubsieve.workflow.failures import NO_WORD, Failure, cause_in, step_title
from hubsieve.workflow.ledger import Ledger, Step
from hubsieve.workflow.outcome import Outcome


class Watch:
    def __init__(self, dag: Any, results: Path):
        self.dag, self.results = dag, results
        self.ledger = Ledger(results)
        self.index = results / "index.html"
        self._logs = f"{results / 'logs'}/"
        self._cleared: set[Any] = set()

    def owns(self, job: Any) -> bool:
        """Not the jobs of a workflow that takes hubsieve as a module."""
        return bool(job.log and job.output) and str(Path(job.log[0])).startswith(self._logs)

    def jobs(self, jobs: Iterable[Any]) -> Iterator[Any]:
        """Ours among them, with groups taken apart."""
        for job in jobs:
            yield from filter(self.owns, job if job.is_group() else [job])

    def changes(self, may_move: bool) -> Iterator[tuple[Any, str]]:
        """The jobs that must rerun. Earlier ones come first, so their files are back in time."""
        for level in self.dag.toposorted():
            for job in self.jobs(level):
                if self.dag.finished(job) or self.dag.reason(job) or _awaits_checkpoint(job):
                    continue
                step = self._step(job)
                if change := self.ledger.change(step):
                    yield job, change
                elif may_move and self.ledger.bring_back(step):
                    self._cleared.discard(job)
                    self.dag.workflow.iocache.clear()

    def clear_pending(self) -> None:
        """At once, so that no stale result is left standing however the run ends."""
        for job in set(self.jobs(self.dag.needrun_jobs())) - self._cleared:
            self.ledger.clear(self._step(job, with_settings=False))
            self._cleared.add(job)
        self.dag.workflow.iocache.clear()

    def start(self, jobs: Iterable[Any]) -> None:
        for job in self.jobs(jobs):
            self.ledger.start(self._step(job))

    def finish(self, job: Any) -> None:
        for member in self.jobs([job]):
            self.ledger.finish(self._step(member, with_settings=False))

    def end(self, failed_jobs: Iterable[Any]) -> Outcome:
        makers = {Path(path): job for job in self.jobs(self.dag.jobs) for path in job.output}
        reports = {path.parent: job for path, job in makers.items() if path.name == "summary.json"}
        failures = {job: _failure(job) for job in self._culprits(failed_jobs)}
        unfinished = {
            folder: [failures[j] for j in self.dag.bfs(self.dag.dependencies, job) if j in failures]
            for folder, job in sorted(reports.items())
            if self._is_pending(job)
        }
        index_job, in_order = makers.get(self.index), sorted(failures.values())
        finished = sorted(set(reports) - set(unfinished), key=_series_last)
        if index_job and self._is_pending(index_job):
            self._write_index(index_job, finished, unfinished, in_order)
        used = [path for job in self.dag.jobs for path in (*job.input, *job.output)]
        self.ledger.sweep(used, whole_config=index_job is not None)
        self.ledger.close()
        index = self.index if index_job else None
        moved = len(self.ledger.moved)
        return Outcome(finished, unfinished, in_order, index, moved, self.ledger.outdated)

    def _is_pending(self, job: Any) -> bool:
        return self.dag.needrun(job) and not self.dag.finished(job)

    def _culprits(self, failed_jobs: Iterable[Any]) -> Iterator[Any]:
        """A group fails as one. Blame the members whose logs give a cause, if any do."""
        for job in failed_jobs:
            members = list(self.jobs([job]))
            yield from [m for m in members if _failure(m).cause != NO_WORD] or members

    def _write_index(
        self,
        job: Any,
        finished: list[Path],
        unfinished: dict[Path, list[Failure]],
        failures: list[Failure],
    ) -> None:
        """Snakemake will not start the index's job while an input is missing."""
        from hubsieve.report.index import index_page

        summaries = [str(folder / "summary.json") for folder in finished]
        cohorts = [path for path in job.input.cohorts if Path(path).exists()]
        failed = {folder.name: own for folder, own in unfinished.items()}
        step = self._step(job, with_settings=False)  # Without its settings, it is never current.
        self.ledger.start(step)
        self.index.write_text(index_page(summaries, cohorts, failed, failures), encoding="utf-8")
        self.ledger.finish(step)

    def _step(self, job: Any, with_settings: bool = True) -> Step:
        name = str(Path(job.log[0])).removeprefix(self._logs).removesuffix(".log")
        settings = repr(list(job.non_derived_params)) if with_settings else ""
        return Step(name, settings, list(map(str, job.input)), list(map(str, job.output)))


def _awaits_checkpoint(job: Any) -> bool:
    return any(path.flags.get("checkpoint_target") for path in job.input)


def _series_last(folder: Path) -> tuple[bool, str]:
    """Nearest to the prompt."""
    return folder.parent.name == "across", folder.name


def _failure(job: Any) -> Failure:
    return Failure(step_title(job.rule.name, job.wildcards_dict), cause_in(Path(job.log[0])))
