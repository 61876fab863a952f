import logging
import os
from pathlib import Path

import pytest
from hypothesis import settings

from support import services
from support.runs import Project, small_config

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a run of the workflow share a process, so that it runs once."""
    runs = {"example": "example", "ten_classes": "example", "small": "small", "studies": "real"}
    for item in items:
        for group in {runs[name] for name in item.fixturenames if name in runs}:
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def real():
    """The folder of real public data."""
    folder = os.environ.get("HUBSIEVE_DATA")
    if not folder:
        pytest.skip("HUBSIEVE_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture
def said(caplog):
    """What hubsieve has noted so far."""
    caplog.set_level(logging.INFO, "hubsieve")
    return lambda: "\n".join(caplog.messages)


@pytest.fixture(scope="session")
def service_files():
    return services.every_file()


@pytest.fixture
def server(service_files):
    with services.serving(service_files) as running:
        yield running


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The example, run once with no config."""
    project = Project(tmp_path_factory.mktemp("example"))
    project.run()
    return project


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A finished run of a small study. Tests must leave its results as they are."""
    folder = tmp_path_factory.mktemp("small")
    project = Project(folder, small_config(folder))
    project.run()
    return project
