"""Which files in a folder hold a sample's values, among all that a tool leaves there."""

import os
import re
from pathlib import Path

# The first pattern that fits any file decides, so gene-level files win over transcripts'.
RNA_FILES = (
    r"star_gene_counts\.tsv",
    r"quant\.genes\.sf",
    r"genes\.results",
    r"quant\.sf",
    r"abundance\.tsv",
    r"readspergene\.out\.tab",
    r"htseq[._]counts?(\.txt)?",
    r"gene[._]abund\w*\.(tab|tsv|txt)",
    r"genes\.fpkm_tracking",
    r"t_data\.ctab",
)
MIRNA_FILES = (r"mirnas?\.quantification\.txt",)
ANY_TABLE = r"\.(tsv|csv|txt|tab|counts?|out|sf|results|gct|xlsx?|parquet|htseq|featurecounts)"
NOT_VALUES = re.compile(
    r"manifest|readme|annotations?\.|sample.?sheet|metadata|^sheet\.|^samples?\.|^clinical"
    r"|(^|[._])summary\b|log\.(final\.|progress\.|std\.)?out|sj\.out|^filelist|md5|^~\$"
)


def sample_files(folder: Path, mirna: bool = False) -> list[Path]:
    """In the folder and all below it, sorted."""
    files = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [
            name for name in folders if not name.startswith((".", "__")) and name != "logs"
        ]
        visible = (name for name in names if not name.startswith("."))
        files += [Path(parent, name) for name in visible if not NOT_VALUES.search(name.lower())]
    for pattern in (*(MIRNA_FILES if mirna else RNA_FILES), ANY_TABLE):
        ending = re.compile(rf"{pattern}(\.(gz|bz2|xz))?$", re.IGNORECASE)
        if fitting := [path for path in files if ending.search(path.name)]:
            return sorted(fitting)
    return []
