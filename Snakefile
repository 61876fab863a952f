# hubsieve: cohort -> study -> ranking -> network -> signature -> model -> evidence -> report

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version

min_version("9.27")

from hubsieve.messages import InputError
from hubsieve.workflow.configuration import resolve
from hubsieve.workflow.input_files import InputFiles
from hubsieve.workflow.plan import StudyPlan

try:
    CONFIG = resolve(config)
    SOURCES = InputFiles(CONFIG)
    SOURCES.check()
    PLANS = {name: StudyPlan(CONFIG, name) for name in CONFIG.studies}
except InputError as error:
    raise WorkflowError(str(error)) from None


pathvars:
    results=CONFIG.results,


report: "rules/captions/workflow.rst"


include: "rules/engine.smk"
include: "rules/common.smk"
include: "rules/cohort_inputs.smk"
include: "rules/targets.smk"
include: "rules/example.smk"
include: "rules/downloads.smk"
include: "rules/references.smk"
include: "rules/cohorts.smk"
include: "rules/studies.smk"
include: "rules/rankings.smk"
include: "rules/signatures.smk"
include: "rules/models.smk"
include: "rules/evidence.smk"
include: "rules/enrichment.smk"
include: "rules/multiomics.smk"
include: "rules/prognosis.smk"
include: "rules/report.smk"
include: "rules/series.smk"
include: "rules/run.smk"


rule all:
    """Every study's report, and the index page."""
    default_target: True
    input:
        "<results>/index.html",
        "<results>/run.json",
        expand("<results>/studies/{study}/report.html", study=PLANS),
        expand("<results>/across/{series}/report.html", series=CONFIG.series),


rule download:
    """Fill the cache, and do nothing else."""
    input:
        list(SOURCES.all_downloads()),


rule fields:
    """List each cohort's sample fields and their values."""
    input:
        expand("<results>/cohorts/{cohort}/fields.txt", cohort=CONFIG.cohorts),
