import pandas as pd

from hubsieve.coexpression.eigengenes import eigengenes
from hubsieve.evidence.independent import independent_samples
from hubsieve.evidence.modules import preservation, traits, wiring
from hubsieve.evidence.modules.graphml import graphml
from hubsieve.evidence.modules.names import name_modules
from hubsieve.evidence.modules.proteins import hub_support, protein_support
from hubsieve.evidence.survival.patients import patient_values
from hubsieve.files import store
from hubsieve.studies.selection import taken
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, samples = stored.dataset(job.input), store.read_samples(job.input.samples)
    settings, endpoint, seed = job.params.study.settings, job.params.endpoint, job.params.seed
    members, collections = store.read_tsv(job.input.members), job.input.collections
    modules = name_modules(
        store.read_tsv(job.input.modules), members, map(store.read_frame, collections)
    )
    interactions = (
        store.read_frame(job.input.interactions) if job.input.interactions else pd.DataFrame()
    )
    members = protein_support(members, interactions)
    modules = hub_support(modules, members)
    scores = eigengenes(members, data.values, data.genes).set_axis(samples.index, axis=1)

    outcome = []
    if settings.discover:  # The classes were made from these values, so no p can test them.
        modules[["p", "fdr"]] = None
    elif len(scores):
        outcome += traits.outcome_traits(scores.to_numpy(), data.design, settings.case, endpoint)
    if job.input.patients and len(scores):
        patients = store.read_samples(job.input.patients)
        values = patient_values(stored.by_cohort(job, "followed", store.read_frame), patients)
        followed = eigengenes(members, values.to_numpy(), values.index).to_numpy()
        outcome += traits.survival_traits(followed, patients.astype({"event": int}), endpoint)

    preserved = []
    for matrix, table in zip(job.input.new_expression, job.input.new_samples, strict=True):
        expression, listed = store.read_frame(matrix), store.read_samples(table)
        new = taken(independent_samples(expression, listed, samples, data.frame(), settings))
        new, cohort = new.drop_duplicates(["patient", "tissue"]), listed["cohort"].iloc[0]
        batches = new["cohort"].to_numpy()
        preserved.append(
            preservation.preservation(members, expression[new.index], batches, cohort, seed)
        )

    rewired = pd.DataFrame(columns=wiring.COLUMNS)
    if settings.label:
        rewired = wiring.wiring(members, data.values, data.genes, data.design, seed)
    names = modules.set_index("module")["name"]
    tables = {
        "genes": members,
        "modules": modules,
        "eigengenes": scores.T.add_prefix("module_").rename_axis("sample").reset_index(),
        "traits": traits.module_traits(scores, names, outcome, data.design, samples),
        "preservation": store.stack(preserved, preservation.COLUMNS),
        "wiring": rewired,
    }
    stored.write_tables(tables, job.output)
    store.write_text(graphml(members, modules, store.read_tsv(job.input.edges)), job.output.graph)
