"""The files of each cohort and reference: where they lie, or where their download will."""

from collections.abc import Collection, Iterator
from pathlib import Path

from hubsieve.files.folders import sample_files
from hubsieve.messages import InputError
from hubsieve.settings.cohorts import CohortSettings, GeoCohort, LocalCohort, XenaCohort
from hubsieve.settings.config import Config
from hubsieve.settings.references import Interactions, ReferenceSettings
from hubsieve.workflow.locations import EXAMPLE

EXAMPLE_COHORTS = ("SIM_A", "SIM_B", "SIM_C")
EXAMPLE_FILES = {
    **{
        f"{cohort}_{kind}": str(EXAMPLE / f"{cohort}.{kind}.tsv")
        for cohort in EXAMPLE_COHORTS
        for kind in ("counts", "log2", "mirna", "samples", "survival")
    },
    "interactions": str(EXAMPLE / "simulated_interactions.tsv"),
    "gene_sets": str(EXAMPLE / "simulated_processes.gmt"),
}
# The settings that have no say in what is downloaded.
READING_KEYS = (
    *("samples", "tissue", "simulated", "annotation", "round_counts", "samples_in", "survival"),
    *("patient", "counts", "scale", "min_score"),
)
FOLDER_ROLES = ("expression", "counts", "mirna")
Source = CohortSettings | ReferenceSettings


class InputFiles:
    """An owner is `cohorts/NAME`, `gene_sets/NAME`, `references/ppi` or `references/symbols`."""

    def __init__(self, config: Config):
        references = config.references
        self.results = config.results
        self.owners: dict[str, Source] = {}
        self.owners |= {f"cohorts/{name}": cohort for name, cohort in config.cohorts.items()}
        self.owners |= {f"gene_sets/{name}": sets for name, sets in references.gene_sets.items()}
        if references.ppi:
            self.owners["references/ppi"] = references.ppi
        if references.symbols:
            self.owners["references/symbols"] = references.symbols

    def files(self, owner: str) -> dict[str, str]:
        """By role. A download is reached through a link under the results."""
        links = {role: f"{self.results}/downloads/{owner}/{role}" for role in self.downloads(owner)}
        return links | _on_disk(self.owners[owner])

    def folder_members(self, owner: str, roles: Collection[str]) -> list[str]:
        """The samples' files in any folder that fills one of the roles."""
        paths = {role: Path(path) for role, path in _on_disk(self.owners[owner]).items()}
        folders = {role: path for role, path in paths.items() if role in roles and path.is_dir()}
        return [
            str(member)
            for role, folder in folders.items()
            for member in sample_files(folder, mirna=role == "mirna")
        ]

    def downloads(self, owner: str) -> list[str]:
        source = self.owners[owner]
        return [role for role in _offered(source) if role not in _on_disk(source)]

    def request(self, owner: str, role: str) -> Source:
        """The settings that decide one download; the others are blanked."""
        source = self.owners[owner]
        keys = type(source).model_fields
        blanks: dict[str, object] = {key: None for key in READING_KEYS if key in keys}
        if "mirna" in keys and not role.startswith("mirna"):
            blanks["mirna"] = None
        pins = {name: pin for name, pin in _pins(source).items() if name == role}
        return source.model_copy(update=blanks | {"sha256": pins})

    def all_downloads(self) -> Iterator[str]:
        for owner in self.owners:
            yield from (self.files(owner)[role] for role in self.downloads(owner))

    def check(self) -> None:
        for owner, source in self.owners.items():
            place = owner.replace("/", ".").replace("gene_sets.", "references.gene_sets.", 1)
            for role, path in _on_disk(source).items():
                if Path(path).is_dir() and role not in FOLDER_ROLES:
                    raise InputError(f"Config, {place}: {path} is a folder. Name the {role} file.")
                if not Path(path).exists() and path not in EXAMPLE_FILES.values():
                    raise InputError(
                        f"Config, {place}: the {role} file {path} does not exist. Relative paths "
                        f"start at {Path.cwd()}."
                    )
            if unused := set(_pins(source)) - set(self.downloads(owner)):
                raise InputError(
                    f"Config, {place}.sha256: there is no download for '{min(unused)}'. The roles "
                    f"here are: {', '.join(self.downloads(owner)) or 'none'}."
                )


def _pins(source: Source) -> dict[str, str]:
    return {} if isinstance(source, LocalCohort) else source.sha256


def _offered(source: Source) -> list[str]:
    """The roles that the source's service can fill."""
    roles: list[str] = []
    match source:
        case LocalCohort():
            pass
        case XenaCohort():
            roles += ["expression", "samples", "survival"]
            if source.hub == "gdc":
                roles.append("annotation")
            if source.mirna:
                roles.append("mirna")
            if source.mirna and (source.mirna.hub or source.hub) == "tcga":
                roles.append("mirna_ga")
        case GeoCohort():
            if source.accession:
                roles += ["series", "counts"]
            if not source.counts:
                roles.append("annotation")
        case Interactions(source="string"):
            roles += ["file", "info"]
        case _:
            roles.append("file")
    return roles


def _on_disk(source: Source) -> dict[str, str]:
    paths: dict[str, str | None]
    match source:
        case LocalCohort():
            paths = {"expression": source.expression}
            paths["mirna"] = source.mirna.expression if source.mirna else None
        case GeoCohort():
            paths = {"series": source.file, "counts": source.counts}
        case XenaCohort():
            paths = _numbered("samples", source.samples)
        case Interactions():
            paths = {"file": source.file, "info": source.info}
        case _:
            paths = {"file": source.file}
    if isinstance(source, LocalCohort | GeoCohort):
        paths |= {**_numbered("samples", source.samples), "annotation": source.annotation}
        paths |= _numbered("survival", source.survival.file if source.survival else None)
    return {role: path for role, path in paths.items() if path}


def _numbered(role: str, paths: list[str] | None) -> dict[str, str | None]:
    """The roles of a list of tables: samples, samples_2 and so on."""
    return {f"{role}_{n}" if n > 1 else role: path for n, path in enumerate(paths or [], 1)}
