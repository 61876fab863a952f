"""The settings of a study's steps."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from hubsieve.settings.fields import LOWER_CASE, UPPER_CASE, FilePath, Names, Section, Values, about

Endpoint = Annotated[Literal["OS", "DSS", "PFI", "DFI", "PFS", "DFS", "RFS"], UPPER_CASE]
GseaMethod = Annotated[Literal["permutation", "gseapy_permutation", "multilevel"], LOWER_CASE]


class DiscoverySettings(Section):
    max_k: int = about("The most classes tried.", 6, ge=2, le=12)
    genes: int = about("The number of most variable genes used.", 2000, ge=10)


class NetworkSettings(Section):
    genes: int | None = about("Fixes the number of genes in the network.", None, ge=2, le=10_000)
    min_genes: int = about("The floor of the chosen number.", 50, ge=2, le=10_000)
    max_genes: int = about("Its cap.", 3000, ge=2, le=10_000)
    threshold: float = about("Genes closer than this are joined.", 0.7, ge=0, le=1)
    steps: int = about("The length of walktrap's walks.", 7, ge=1, le=50)


class CoexpressionSettings(Section):
    genes: int = about("The most variable expressed genes taken.", 8000, ge=20, le=60_000)


class ProteinSettings(Section):
    top: int = about("Genes taken from each ranking.", 1000, ge=2, le=5000)
    enriched_only: bool = about("Keep only genes of enriched GO processes.", True)
    ease: bool = about("Judge those processes by DAVID's EASE score.", False)
    hubs: int = about("The number of hubs.", 10, ge=1, le=100)


class PanelSettings(Section):
    genes: int | None = about("Fixes the size.", None, ge=1, le=100)
    min_genes: int = about("The floor of the chosen size.", 5, ge=1, le=100)
    max_genes: int | None = about(
        "Its cap. By default 20, or 2 for each class.", None, ge=1, le=100
    )
    candidates: int | None = about(
        "Top HSSG genes to choose from. By default 200, or 20 for each class.",
        None,
        ge=1,
        le=10_000,
    )

    def cap(self, classes: int) -> int:
        return self.max_genes or max(20, 2 * classes)

    def pool(self, classes: int) -> int:
        return self.candidates or max(200, 20 * classes)


class OwnList(Section):
    """A list of genes, or a file of them with weights or signs."""

    genes: Values | None = None
    file: FilePath | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: Any) -> Any:
        if isinstance(given, str):
            return (
                {"file": given}
                if re.search(r"(?i)/|\.(tsv|csv|txt|xlsx?|gz)$", given)
                else {"genes": re.split(r"[,;\s]+", given.strip())}
            )
        return {"genes": given} if isinstance(given, list) else given

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self.require_one_of("genes", "file")
        return self


class HeldOutSettings(Section):
    folds: int | None = about("By default 3 for classes and 5 for survival.", None, ge=2, le=20)
    repeats: int = about("How often a study of survival draws its folds.", 2, ge=1, le=20)
    slow_methods: bool = about("Refit DESeq2 in every fold too.", True)


class EnrichmentSettings(Section):
    ease: bool = about("DAVID's EASE score in place of Fisher's test.", False)


class GseaSettings(Section):
    method: GseaMethod = "permutation"
    permutations: int = about("Of genes.", 1000, ge=100, le=100_000)
    min_size: int = about("The smallest set tested.", 10, ge=2)
    max_size: int = about("The largest.", 500, ge=2)


class SurvivalSettings(Section):
    cohorts: Names | None = about("By default the study's own that have survival data.", None)
    endpoint: Endpoint = "OS"
    horizon_years: float | None = about("Censor everyone at this time.", None, gt=0)
    covariates: Values | None = about("For an adjusted Cox model. By default the study's.", None)
    best_cutoff: bool = about("Also search for the best cut-off.", True)
