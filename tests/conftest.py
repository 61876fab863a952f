import logging
import os
from pathlib import Path

import pytest
from hypothesis import settings

from support import services

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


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
