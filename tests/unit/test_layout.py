import re

from hubsieve.workflow.locations import PACKAGE

STAGES = (
    *("messages", "parallel", "settings", "stats", "clustering", "files", "downloads"),
    *("references", "cohorts", "studies", "networks", "rankings", "coexpression", "signatures"),
    *("prognosis", "models", "evidence", "multiomics", "series", "report", "example", "workflow"),
    *("api", "__init__"),
)


def test_a_stage_imports_only_earlier_ones_and_never_snakemake():
    for path in PACKAGE.rglob("*.py"):
        stage, text = path.relative_to(PACKAGE).parts[0].removesuffix(".py"), path.read_text()
        assert not re.search(r"^\s*(from|import) snakemake", text, re.M), path
        for used in re.findall(r"(?:from|import) hubsieve\.(\w+)", text):
            assert STAGES.index(used) <= STAGES.index(stage), f"{path} imports {used}"
