"""The kinds of signature. The rules, the folds and the report all follow from these entries.

A kind's function is `learn(material, variant) -> Lesson`. A kind with variants, such as one for
each ranking, has `{variant}` in its names.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Literal, NamedTuple

from hubsieve.rankings.registry import RANKINGS
from hubsieve.settings.studies import StudySettings

if TYPE_CHECKING:
    import pandas as pd


class Recipe(NamedTuple):
    """What decides which signatures a study learns, and how."""

    settings: StudySettings
    methods: list[str]
    has_proteins: bool
    seed: int
    lists: Mapping[str, pd.Series] = {}  # The user's measured genes, with any weights.


@dataclass(frozen=True)
class Kind:
    rule: str
    about: str
    function: str
    titles: Mapping[str, str]  # Of the signatures that it gives, by name.
    variants: Callable[[Recipe], list[str]]  # [""] for a kind that has none; [] to skip it.
    keys: tuple[str, ...] = ()  # The study's settings that it reads.
    tables: tuple[str, ...] = ()  # What else it writes, below the study's folder.
    rankings: tuple[str, ...] = ()
    after: str = ""  # A glob for the earlier signatures that it reads.
    values: bool = False
    proteins: bool = False
    own: bool = False  # The user's, and so not chosen by the outcome.
    predictor: Literal["centroids", "logistic"] = "centroids"
    threads: int = 1
    short: tuple[str, ...] = ()  # Its signatures whose genes get survival tests one by one.

    @property
    def module(self) -> str:
        return self.function.partition(":")[0]

    def paths(self, variants: Iterable[str]) -> list[str]:
        """What its rule writes, below the study's folder."""
        patterns = [*(f"signatures/{name}" for name in self.titles), *self.tables]
        return [f"{path.format(variant=variant)}.tsv" for variant in variants for path in patterns]


def _with_method(method: str) -> Callable[[Recipe], list[str]]:
    return lambda recipe: [""] if method in recipe.methods else []


def _hub_methods(recipe: Recipe) -> list[str]:
    return [m for m in recipe.methods if recipe.has_proteins and RANKINGS[m].protein_hubs]


KINDS = (
    Kind(
        "fit_panel",
        "A small panel of genes and its classifier.",
        "hubsieve.signatures.panel:learn",
        {"panel": "Panel"},
        _with_method("hssg"),
        keys=("panel",),
        tables=("panel/classifier",),
        values=True,
        predictor="logistic",
        short=("panel",),
    ),
    Kind(
        "build_network",
        "HSSG's gene count, network, hubs and modules.",
        "hubsieve.signatures.hssg_chain:learn",
        {"hssg_top": "HSSG top genes", "hssg_hubs": "HSSG hubs", "hssg_modules": "HSSG modules"},
        _with_method("hssg"),
        keys=("network",),
        tables=("network/genes", "network/modules", "network/summary", "network/edges"),
        rankings=("hssg",),
        values=True,
        threads=8,
        short=("hssg_hubs",),
    ),
    Kind(
        "fit_risk_panel",
        "The few genes that best stand for the risk model of all genes.",
        "hubsieve.prognosis.ranking:learn_panel",
        {"panel": "Panel"},
        _with_method("cox"),
        values=True,
        short=("panel",),
    ),
    Kind(
        "find_modules",
        "Co-expression modules, and those among them that follow the outcome.",
        "hubsieve.signatures.modules:learn",
        {"coexpression_modules": "Leading modules", "coexpression_hubs": "Leading modules' hubs"},
        lambda recipe: [""] if recipe.settings.coexpression else [],
        keys=("coexpression",),
        tables=(
            *("coexpression/found/genes", "coexpression/found/modules"),
            *("coexpression/edges", "coexpression/links"),
        ),
        values=True,
        predictor="logistic",
        threads=4,
        short=("coexpression_hubs",),
    ),
    Kind(
        "take_top",
        "The top of the Fisher score's ranking, or of the Cox tests'.",
        "hubsieve.signatures.top:leading",
        {"{variant}_top": "{variant} top genes"},
        lambda recipe: [method for method in recipe.methods if method in ("fisher", "cox")],
        keys=("ppi",),
        rankings=("{variant}",),
    ),
    Kind(
        "take_limma_top",
        "The top of limma's ranking.",
        "hubsieve.signatures.top:limma",
        {"limma_top": "limma top genes"},
        _with_method("limma"),
        rankings=("limma",),
        after="hssg_hubs",
    ),
    Kind(
        "find_protein_hubs",
        "A ranking's top genes through the GO filter and the protein network to its hubs.",
        "hubsieve.signatures.protein_hubs:learn",
        {"{variant}_ppi_hubs": "{variant} protein hubs"},
        _hub_methods,
        keys=("ppi",),
        tables=("ppi/{variant}/hubs", "ppi/{variant}/edges"),
        rankings=("{variant}",),
        short=("{variant}_ppi_hubs",),
        proteins=True,
    ),
    Kind(
        "find_stable_hubs",
        "The protein hubs that hold over methods and over resampled patients.",
        "hubsieve.signatures.stable_hubs:learn",
        {"stable_hubs": "Most stable protein hubs"},
        lambda recipe: [""] if "fisher" in _hub_methods(recipe) else [],
        keys=("ppi",),
        tables=("ppi/stability",),
        after="*_ppi_hubs",
        short=("stable_hubs",),
        values=True,
        proteins=True,
    ),
    Kind(
        "take_own_lists",
        "The user's own signatures.",
        "hubsieve.signatures.own_lists:take",
        {"{variant}": "{variant}"},
        lambda recipe: list(recipe.settings.signatures or ()),
        keys=("signatures",),
        own=True,
        predictor="logistic",
        short=("{variant}",),
    ),
)
BY_RULE = {kind.rule: kind for kind in KINDS}


@dataclass(frozen=True)
class Step:
    """One kind in one variant."""

    kind: Kind
    variant: str

    @property
    def titles(self) -> dict[str, str]:
        title = RANKINGS[self.variant].title if self.variant in RANKINGS else self.variant
        return {
            name.format(variant=self.variant): pattern.format(variant=title)
            for name, pattern in self.kind.titles.items()
        }

    @property
    def rankings(self) -> list[str]:
        return [method.format(variant=self.variant) for method in self.kind.rankings]

    @property
    def short(self) -> list[str]:
        return [name.format(variant=self.variant) for name in self.kind.short]

    def earlier(self, recipe: Recipe) -> list[str]:
        return [name for name in signatures_of(recipe) if fnmatchcase(name, self.kind.after)]


def steps_of(recipe: Recipe) -> list[Step]:
    return [Step(kind, variant) for kind in KINDS for variant in kind.variants(recipe)]


def signatures_of(recipe: Recipe) -> dict[str, Step]:
    """Each signature's name, with the step that learns it."""
    return {name: step for step in steps_of(recipe) for name in step.titles}


def known_titles() -> dict[str, str]:
    """Of every signature that hubsieve can learn, by name."""
    steps = [Step(kind, method) for kind in KINDS if not kind.own for method in RANKINGS]
    return {name: title for step in steps for name, title in step.titles.items()}
