"""Tables of the samples."""

from collections.abc import Iterator

from hubsieve.report.results import Results
from hubsieve.report.sections import DISCOVERY, SAMPLES
from hubsieve.report.table import Table


def tables(results: Results) -> Iterator[Table]:
    about = "p is corrected for trying several k; gap_p tests for a gap between the clusters."
    yield Table("Number of clusters", DISCOVERY, about, results["discovery/evidence"], True)
    outcome = ["label"] if results.classes else ["time", "event"]
    samples = results["samples"].filter(
        ["sample", "patient", "cohort", "tissue", *outcome, "batch"]
    )
    yield Table("Samples", SAMPLES, "The samples used.", samples)
    about = "Depth, shift and distance from the class; outliers, and samples that repeat another."
    yield Table("Sample checks", SAMPLES, about, results["sample_checks"])
    yield Table("Left out", SAMPLES, "With the reason.", results["left_out"])
    yield Table("Left out of multi-omics", SAMPLES, "With the reason.", results["mirna/left_out"])
    about = "Samples that the panel puts in another class than their label's."
    yield Table("Disagreements", SAMPLES, about, results["comparison/disagreements"])
