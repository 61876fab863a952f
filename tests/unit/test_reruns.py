"""What counts as a change: of a file, of code, and of a package."""

import hashlib
import os
import platform

import pytest

from hubsieve.workflow import fingerprint, provenance
from hubsieve.workflow.checksums import Checksums
from hubsieve.workflow.failures import NO_WORD, cause_in
from hubsieve.workflow.job import CRASH_MARK

SOURCE = '''\
"""About."""
def f(x):
    """What it does."""
    # Why.
    import numpy
    text = """a  # b

    c"""
    return x + "  # it's"  # More, isn't it?
'''
code_of = fingerprint.code_of.__wrapped__


def test_a_file_is_read_again_only_when_it_shows_a_change(tmp_path, monkeypatch):
    path, store = tmp_path / "matrix", tmp_path / "checksums.json"
    path.write_text("old")
    first = Checksums(store)
    assert first.of(path) == hashlib.sha256(b"old").hexdigest()
    first.save()
    with monkeypatch.context() as patch:
        patch.delattr(hashlib, "file_digest")
        assert Checksums(store).of(path) == first.of(path)
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:  # Until the file system's clock ticks.
        path.write_text("new")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert Checksums(store).of(path) == hashlib.sha256(b"new").hexdigest()


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("# Why.", "# Why not.\n\n    # 'Twice.", False),
        ("  # More, isn't it?", "", False),
        ('"""About."""\n', "# About.\n\n", False),
        ("What it does.", "What\n    it does.\n    ", False),
        ("x +", "x -", True),
        ("# it's", "# it is", True),
        ("# b", "# d", True),
        ("b\n\n", "b\n", True),
    ],
)
def test_only_code_counts_in_a_fingerprint(old, new, counts, tmp_path):
    (tmp_path / "a.py").write_text(SOURCE)
    (tmp_path / "b.py").write_text(SOURCE.replace(old, new))
    before, after = (fingerprint._read(tmp_path / name) for name in ("a.py", "b.py"))
    assert (before.checksum != after.checksum) == counts
    assert after.imports == ["numpy"]


def upgrade(package, monkeypatch):
    installed = provenance._installed
    monkeypatch.setattr(provenance, "_installed", lambda p: "99" if p == package else installed(p))


def test_an_upgraded_package_changes_the_fingerprint_of_the_rules_that_use_it(monkeypatch):
    before = [code_of(rule) for rule in ("draw_figures", "read_cohort")]
    upgrade("matplotlib", monkeypatch)
    assert code_of("draw_figures") != before[0]
    assert code_of("read_cohort") == before[1]


def test_under_conda_the_pins_count_and_a_job_records_what_it_finds(monkeypatch):
    monkeypatch.setattr(provenance, "_pinned", {})
    provenance.use_pinned_versions()
    before, expected = code_of("draw_figures"), provenance.versions()
    assert expected["python"] == "3.14"
    upgrade("matplotlib", monkeypatch)
    assert (code_of("draw_figures"), provenance.versions()) == (before, expected)
    found = provenance.versions_found(expected)
    assert (found["matplotlib"], found["python"]) == ("99", platform.python_version())
    provenance._pinned["matplotlib"] = "100"
    assert code_of("draw_figures") != before


def test_a_crash_and_a_kill_each_have_a_cause(tmp_path):
    log = tmp_path / "job.log"
    assert cause_in(log) == NO_WORD
    log.write_text(f"A note.\n{CRASH_MARK}\nTraceback\n  ...\nKeyError: 'x'\n")
    assert f"KeyError: 'x' (the traceback is in {log})" in cause_in(log)
