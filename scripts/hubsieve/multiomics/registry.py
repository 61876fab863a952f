"""The multi-omics methods and their titles. Each module has `cluster(layers, k, rng)`.

A layer is features by samples, and all layers have the same samples in the same order.
"""

METHODS = {
    "coca": "COCA",
    "lracluster": "LRAcluster",
    "consensus": "Consensus clustering",
    "iclusterbayes": "iClusterBayes",
    "intnmf": "IntNMF",
}


def module_of(method: str) -> str:
    return f"hubsieve.multiomics.{method}"
