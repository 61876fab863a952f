"""Every check, by topic."""

from benchmarks.calibration import accuracy, discovery, genes, modules, pooling, prognosis

TOPICS = {
    "genes": genes.CHECKS,
    "accuracy": accuracy.CHECKS,
    "discovery": discovery.CHECKS,
    "prognosis": prognosis.CHECKS,
    "modules": modules.CHECKS,
    "pooling": pooling.CHECKS,
}
