# What the rules that fetch and read a cohort take.


def symbol_table(wildcards):
    return "<results>/references/symbols.parquet" if CONFIG.references.symbols else []


def earlier_download(wildcards):
    """A series matrix decides what else its cohort needs, and miRNA comes with the second file."""
    earlier = {"series": None, "mirna_ga": "mirna"}.get(wildcards.role, "series")
    return SOURCES.files(wildcards.owner).get(earlier, [])


def folder_members(*roles):
    """A folder's own date does not show that a file below it has changed."""
    return lambda wildcards: SOURCES.folder_members(f"cohorts/{wildcards.cohort}", roles)


def cohort_files(*roles):
    """With the roles that follow from them, such as samples_2 and mirna_ga."""

    def files(wildcards):
        every = SOURCES.files(f"cohorts/{wildcards.cohort}")
        return {role: path for role, path in every.items() if role.startswith(roles)}

    return files


def cohort_settings(wildcards):
    """Without the keys that have no say in how the RNA is read."""
    cohort = CONFIG.cohorts[wildcards.cohort]
    unused = {"mirna", "sha256", "simulated"} & set(type(cohort).model_fields)
    return {"cohort": cohort.model_copy(update=dict.fromkeys(unused))}
