"""The files of each cohort and reference: where they lie, or where their download will."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hubsieve.messages import InputError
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


class Sources:
    """An owner is `cohorts/NAME`, `gene_sets/NAME`, `references/ppi` or `references/symbols`."""

    def __init__(self, settings: Mapping[str, Any]):
        references = dict(settings["references"])
        sections = {"cohorts": settings["cohorts"], "gene_sets": references.pop("gene_sets")}
        self.results = settings["results"]
        self.owners = {
            f"{kind}/{name}": source
            for kind, section in (sections | {"references": references}).items()
            for name, source in section.items()
        }

    def files(self, owner: str) -> dict[str, str]:
        """By role. A download is reached through a link under the results."""
        links = {role: f"{self.results}/downloads/{owner}/{role}" for role in self.downloads(owner)}
        return links | self._on_disk(owner)

    def downloads(self, owner: str) -> list[str]:
        source = self.owners[owner]
        roles = {
            "xena": ["expression", "samples", "survival"]
            + ["annotation"] * (source.get("hub") == "gdc")
            + ["mirna"] * ("mirna" in source),
            "geo": ["series", "counts"] * ("accession" in source)
            + ["annotation"] * ("counts" not in source),
            "string": ["file", "info"],
            **{service: ["file"] for service in ("msigdb", "enrichr", "hgnc")},
        }.get(source.get("source"), [])
        return [role for role in roles if role not in self._on_disk(owner)]

    def request(self, owner: str, role: str) -> dict[str, Any]:
        """The settings that decide one download, and no others."""
        source = self.owners[owner]
        keys = ["source", "project", "hub", "dataset", "accession", "platform"]
        keys += ["version", "physical", "collection", "library", "release"]
        wanted = {key: source[key] for key in keys if key in source}
        if role == "mirna":
            wanted["mirna"] = source["mirna"]
        return wanted | {"sha256": {role: source.get("sha256", {}).get(role)}}

    def all_downloads(self) -> Iterator[str]:
        for owner in self.owners:
            yield from (self.files(owner)[role] for role in self.downloads(owner))

    def check(self) -> None:
        for owner, source in self.owners.items():
            place = owner.replace("/", ".").replace("gene_sets.", "references.gene_sets.", 1)
            for role, path in self._on_disk(owner).items():
                if not Path(path).is_file() and path not in EXAMPLE_FILES.values():
                    raise InputError(
                        f"Config, {place}: the {role} file {path} does not exist. Relative paths "
                        f"start at {Path.cwd()}."
                    )
            if unused := set(source.get("sha256", {})) - set(self.downloads(owner)):
                raise InputError(
                    f"Config, {place}.sha256: there is no download for '{min(unused)}'. The roles "
                    f"here are: {', '.join(self.downloads(owner)) or 'none'}."
                )

    def _on_disk(self, owner: str) -> dict[str, str]:
        source = self.owners[owner]
        roles = ("expression", "samples", "annotation", "counts", "info")
        paths = {role: source.get(role) for role in roles}
        paths["series" if source.get("source") == "geo" else "file"] = source.get("file")
        paths["survival"] = source.get("survival", {}).get("file")
        paths["mirna"] = source.get("mirna", {}).get("expression")
        return {role: str(Path(path).expanduser()) for role, path in paths.items() if path}
