"""Imported by the server of warm.py alone: loads the package and its libraries."""

import gc
import os
from importlib import import_module
from pkgutil import walk_packages

import hubsieve
from hubsieve.workflow.warm import ONE_THREAD

LIBRARIES = (
    "snakemake.cli",  # A forked process imports the main module of the one that asked for it.
    "matplotlib.backends.backend_pdf",
)

os.environ.update(ONE_THREAD)
for library in LIBRARIES:
    import_module(library)
for module in walk_packages(hubsieve.__path__, "hubsieve."):
    import_module(module.name)
# numba sets itself up at its first use, which takes longer than most small jobs.
import_module("hubsieve.stats.ranks").midranks([[0.0]])
gc.freeze()  # A collection in a job would copy every page that holds one of these objects.
