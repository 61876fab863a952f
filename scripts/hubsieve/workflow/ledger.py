"""What each result was made from, kept inside the results folder so that it travels with it.

The ledger decides by content which jobs must rerun. It moves what is out of date to `outdated/`,
so a result that stands in its place is current, and it brings back what is wanted again.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hubsieve.workflow.checksums import Checksums, read_record, write_record
from hubsieve.workflow.unrecorded import unrecorded_results

INSIDE = "<results>/"
FINDINGS = (f"{INSIDE}studies/", f"{INSIDE}across/")  # Cohorts and references serve any config.
FOLDER_MARK = ".snakemake_timestamp"


class Step(NamedTuple):
    """A job, named after its log. `settings` is the text of its parameters, code included."""

    name: str
    settings: str
    inputs: list[str]
    outputs: list[str]


class Entry(NamedTuple):
    """Checksums of a finished step's settings, and of its files by their keys."""

    settings: str
    inputs: dict[str, str | None]
    outputs: dict[str, str | None]


BLANK = Entry("", {}, {})


class Ledger:
    """A file's key is its path, with `<results>` for the folder, so that a copy may be renamed."""

    def __init__(self, results: Path):
        self.results, self.outdated = results, results / "outdated"
        self.kept = self.outdated / "kept" / time.strftime("%Y-%m-%d_%H%M%S")
        self.moved: set[str] = set()
        self._prefix = os.path.abspath(results) + os.sep  # noqa: PTH100
        self._steps = results / "ledger/steps"
        self._checksums = Checksums(results / "ledger/checksums.json")
        self._entries = dict(self._read_entries())
        self._made = {key: c for e in self._entries.values() for key, c in e.outputs.items()}
        self._started: dict[str, Entry] = {}
        self._guests: list[str] = []
        self._emptied: set[Path] = set()

    def change(self, step: Step) -> str | None:
        """Why the step must rerun, if it must. A missing output is Snakemake's to notice."""
        entry = self._entries.get(step.name)
        if entry is None:
            return "no finished run of it is on record"
        if entry.settings != _digest(step.settings):
            return "a setting, hubsieve's code or a package has changed"
        if entry.inputs != self._inputs(step):
            return "an input has changed"
        if not self._outputs_hold(step, entry):
            return "an output is not as it was written"
        return None

    def open(self) -> None:
        """Before a run. Takes over the files of a folder that was written without a ledger."""
        if not self._steps.exists():
            files = [self._key(path) for path in unrecorded_results(self.results)]
            self._write("unrecorded", Entry("", {}, dict.fromkeys(files)))

    def bring_back(self, step: Step) -> bool:
        """The outputs of a step that needs no rerun. Whether any had been set aside."""
        outputs = self._entries[step.name].outputs
        away = [key for key in outputs if self._is_aside(key)]
        for key in away:
            self._move(self._aside(key), self._path(key))
            self.moved.discard(key)
        return bool(away)

    def clear(self, step: Step) -> None:
        """Empty the places of a step that will run, whose old results are now out of date."""
        entry = self._entries.get(step.name, BLANK)
        for output in filter(self._is_movable, map(self._key, step.outputs)):
            for key in self._files(output):
                self._set_aside(key, entry.outputs.get(key))
                if key != output and key not in self._made:
                    self._guests.append(key)  # Snakemake empties a folder that is an output.
            if self._path(output).is_dir():
                _remove_if_empty(self._path(output))

    def start(self, step: Step) -> None:
        """Inputs count as they are now, in case one is replaced while the job runs."""
        self._started[step.name] = Entry(_digest(step.settings), self._inputs(step), {})

    def finish(self, step: Step) -> None:
        files = [key for output in step.outputs for key in self._files(self._key(output))]
        outputs = {key: self._checksums.of(self._path(key)) for key in files}
        former = self._entries.get(step.name, BLANK).outputs
        for key, checksum in former.items():
            if not self._is_movable(key):
                continue
            if key in outputs:
                self._drop_aside(key, checksum)
            elif self._made.get(key) == checksum:  # Or else another step has made it since.
                del self._made[key]
                if self._path(key).is_file():
                    self._set_aside(key, checksum)
        self._write(step.name, self._started.pop(step.name)._replace(outputs=outputs))

    def sweep(self, used: Iterable[str], whole_config: bool) -> None:
        """Set aside the findings that this run overtook, or that the whole config does not use."""
        wanted = {key for path in set(used) for key in self._members(self._key(path))}
        others = {
            name: [key for key in entry.outputs if key.startswith(FINDINGS) and key not in wanted]
            for name, entry in self._entries.items()
        }
        others = {name: keys for name, keys in others.items() if keys}
        while outdated := [name for name in others if whole_config or self._is_overtaken(name)]:
            for name in outdated:
                for key in others.pop(name):
                    if self._path(key).is_file():
                        self._set_aside(key, self._made.get(key))
        if whole_config and self._entries.get("unrecorded", BLANK).outputs:
            self._write("unrecorded", BLANK)

    def close(self) -> None:
        for key in self._guests:
            if not self._path(key).exists():
                self._move(self.kept / key.removeprefix(INSIDE), self._path(key))
                self.moved.discard(key)
        for folder in self._emptied:
            while folder != self.results and _remove_if_empty(folder):
                folder = folder.parent
        self._checksums.save()

    def _read_entries(self) -> Iterator[tuple[str, Entry]]:
        """Oldest first, so that the last step to make a file speaks for it."""
        records = filter(None, map(read_record, self._steps.rglob("*.json")))
        for record in sorted(records, key=lambda record: record["time"]):
            yield record["name"], Entry(record["settings"], record["inputs"], record["outputs"])

    def _write(self, name: str, entry: Entry) -> None:
        record = {"name": name, "time": time.time(), **entry._asdict()}
        write_record(record, self._steps / f"{name}.json")
        self._entries[name] = entry
        self._made |= entry.outputs

    def _inputs(self, step: Step) -> dict[str, str | None]:
        keys = [key for path in step.inputs for key in self._members(self._key(path))]
        return {key: self._checksum(key) for key in keys}

    def _checksum(self, key: str) -> str | None:
        """A result that was deleted to save space counts as it was made."""
        checksum = self._checksums.of(self._path(key))
        return checksum or (None if self._is_aside(key) else self._made.get(key))

    def _outputs_hold(self, step: Step, entry: Entry) -> bool:
        for output in map(self._key, step.outputs):
            recorded = [key for key in entry.outputs if f"{key}/".startswith(f"{output}/")]
            if not recorded and not self._path(output).is_dir():
                return False
            for key in filter(self._is_movable, recorded):
                path = self._aside(key) if self._is_aside(key) else self._path(key)
                deleted = not path.exists() and not self._path(output).exists()
                if not deleted and self._checksums.of(path) != entry.outputs[key]:
                    return False
        return True

    def _is_overtaken(self, name: str) -> bool:
        entry = self._entries[name]
        stands = any(self._checksums.of(self._path(k)) == c for k, c in entry.outputs.items())
        results = {key: c for key, c in entry.inputs.items() if key.startswith(INSIDE)}
        return stands and any(self._checksum(key) != c for key, c in results.items())

    def _set_aside(self, key: str, own_checksum: str | None) -> None:
        """A file that is not as hubsieve wrote it may hold someone's work, and is kept for good."""
        path = self._path(key)
        if self._checksums.of(path) == own_checksum:
            self._drop_aside(key, own_checksum)
            self._move(path, self._aside(key))
        else:
            self._move(path, self.kept / key.removeprefix(INSIDE))
        self.moved.add(key)

    def _drop_aside(self, key: str, own_checksum: str | None) -> None:
        path = self._aside(key)
        if not path.is_file():
            return
        if self._checksums.of(path) == own_checksum:
            path.unlink()
            self._emptied.add(path.parent)
            self.moved.discard(key)
        else:
            self._move(path, self.kept / "earlier" / key.removeprefix(INSIDE))

    def _move(self, source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(source, target)
        self._emptied.add(source.parent)

    def _key(self, path: str | Path) -> str:
        whole = os.path.abspath(path)  # noqa: PTH100 (resolving would follow a download's link)
        inside = whole.startswith(self._prefix)
        return INSIDE + whole.removeprefix(self._prefix) if inside else str(path)

    def _path(self, key: str) -> Path:
        return self.results / key.removeprefix(INSIDE) if key.startswith(INSIDE) else Path(key)

    def _aside(self, key: str) -> Path:
        return self.outdated / key.removeprefix(INSIDE)

    def _is_aside(self, key: str) -> bool:
        return key.startswith(INSIDE) and not self._path(key).exists() and self._aside(key).exists()

    def _is_movable(self, key: str) -> bool:
        """Not the example's inputs, nor a link into the download cache."""
        return key.startswith(INSIDE) and not self._path(key).is_symlink()

    def _files(self, key: str) -> list[str]:
        """What stands in an output's place: the file, or those in the folder."""
        path = self._path(key)
        found = sorted(path.rglob("*")) if path.is_dir() else [path]
        return [self._key(file) for file in found if file.is_file() and file.name != FOLDER_MARK]

    def _members(self, key: str) -> list[str]:
        """A folder of results counts by the files that hubsieve wrote in it."""
        if key in self._made or not key.startswith(INSIDE):
            return [key]
        if not self._path(key).is_dir() and not self._aside(key).is_dir():
            return [key]
        return [made for made in self._made if made.startswith(f"{key}/")] or [key]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _remove_if_empty(folder: Path) -> bool:
    if not folder.is_dir() or folder.is_symlink():
        return False
    if any(path.name != FOLDER_MARK for path in folder.iterdir()):
        return False
    (folder / FOLDER_MARK).unlink(missing_ok=True)
    folder.rmdir()
    return True
