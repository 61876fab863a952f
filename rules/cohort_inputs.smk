# What the rules that fetch and read a cohort take.


def symbol_table(wildcards):
    return "<results>/references/symbols.parquet" if CONFIG.references.symbols else []


def series_matrix(wildcards):
    """What a GEO cohort needs beyond its series matrix depends on that matrix."""
    if wildcards.role == "series":
        return []
    return SOURCES.files(wildcards.owner).get("series", [])


def cohort_files(*roles):
    def files(wildcards):
        every = SOURCES.files(f"cohorts/{wildcards.cohort}")
        return {role: path for role, path in every.items() if role in roles}

    return files


def cohort_settings(wildcards):
    """Without the keys that have no say in how the RNA is read."""
    cohort = CONFIG.cohorts[wildcards.cohort]
    unused = {"mirna", "sha256", "simulated"} & set(type(cohort).model_fields)
    return {"cohort": cohort.model_copy(update=dict.fromkeys(unused))}
