"""Imported by the server of warm.py alone: loads what several jobs of a study need."""

import gc
import os
from importlib import import_module

from hubsieve.workflow.warm import ONE_THREAD

LIBRARIES = (
    "snakemake.cli",  # A forked process imports the main module of the one that asked for it.
    *("pandas", "pyarrow.parquet", "hubsieve.settings.config", "scipy.stats", "scipy.cluster"),
    *("sklearn.linear_model", "sklearn.model_selection", "numba", "igraph", "matplotlib.figure"),
)

os.environ.update(ONE_THREAD)
for library in LIBRARIES:
    import_module(library)
gc.freeze()  # A collection in a job would copy every page that holds one of these objects.
