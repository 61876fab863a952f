"""The hybrid dynamic tree cut of Langfelder, Zhang and Horvath (2008), with R's defaults."""

from dataclasses import dataclass, field

import numpy as np

CORE_SCATTER = (0.64, 0.73, 0.82, 0.91, 0.95)  # By deepSplit.


@dataclass(eq=False)
class Branch:
    """Basic, with its genes in joining order, or composite, with the basic branches below it."""

    size: int
    genes: list[int] = field(default_factory=list)
    basics: list[Branch] = field(default_factory=list)
    closed_at: float | None = None
    absorbed: bool = False


def dynamic_cut(
    tree: np.ndarray, distance: np.ndarray, min_size: int = 30, deep_split: int = 1
) -> np.ndarray:
    """Module of each gene, numbered from 1 by falling size; 0 is unassigned."""
    walk = _Walk(tree, distance, min_size, deep_split)
    modules = walk.modules()
    labels = np.zeros(len(distance), dtype=int)
    for number, module in enumerate(modules, start=1):
        labels[module.genes] = number
    if modules:
        _assign_leftovers(labels, modules, walk)
    sizes = np.bincount(labels)[1:]
    return np.r_[0, np.argsort(np.argsort(-sizes, kind="stable")) + 1][labels]


class _Walk:
    """Climbs the tree, deciding at each merge whether both sides are modules of their own."""

    def __init__(self, tree: np.ndarray, distance: np.ndarray, min_size: int, deep_split: int):
        self.distance, self.min_size = distance, min_size
        self.floor = tree[max(1, round(0.05 * len(tree))) - 1, 2]
        self.ceiling = self.floor + 0.99 * (tree[-1, 2] - self.floor)
        span, share = self.ceiling - self.floor, CORE_SCATTER[deep_split]
        self.max_scatter, self.min_gap = self.floor + share * span, 0.75 * (1 - share) * span
        self.basics: list[Branch] = []
        self.small_groups: list[Branch] = []
        self.loose_on: dict[int, Branch] = {}
        nodes: list[int | Branch] = list(range(len(distance)))
        for left, right, height, _ in tree[tree[:, 2] <= self.ceiling]:
            nodes.append(self._merge(nodes[int(left)], nodes[int(right)], height))

    def modules(self) -> list[Branch]:
        return [
            branch
            for branch in self.basics
            if not branch.absorbed
            and branch.size >= self.min_size
            and (scatter := self._scatter(branch)) < self.max_scatter
            and (branch.closed_at or self.ceiling) - scatter > self.min_gap
        ]

    def _merge(self, left: int | Branch, right: int | Branch, height: float) -> Branch:
        if isinstance(left, int):
            if isinstance(right, int):
                self.basics.append(Branch(2, [left, right]))
                return self.basics[-1]
            return self._absorb(right, [left])
        if isinstance(right, int):
            return self._absorb(left, [right])
        small, large = sorted((left, right), key=lambda branch: branch.size)
        for branch, other in ((small, large), (large, small)):
            if branch.basics:
                continue
            scatter = self._scatter(branch)
            tight = scatter <= self.max_scatter and height - scatter >= self.min_gap
            if not tight or branch.size < self.min_size or height < self.floor:
                branch.absorbed = True
                if tight:
                    self.small_groups.append(branch)
                return self._absorb(other, branch.genes)
        small.closed_at = large.closed_at = height
        below = (small.basics or [small]) + (large.basics or [large])
        return Branch(small.size + large.size, basics=below)

    def _absorb(self, branch: Branch, genes: list[int]) -> Branch:
        branch.size += len(genes)
        if branch.basics:
            self.loose_on.update(dict.fromkeys(genes, branch))
        else:
            branch.genes.extend(genes)
        return branch

    def _scatter(self, branch: Branch) -> float:
        base = self.min_size / 2 + 1
        size = int(base + np.sqrt(branch.size - base)) if branch.size > base else branch.size
        core = branch.genes[:size]
        return self.distance[np.ix_(core, core)].sum() / (size * (size - 1))


def _assign_leftovers(labels: np.ndarray, modules: list[Branch], walk: _Walk) -> None:
    """Give small groups, then single genes, to the nearest module under their own composite."""
    to_module = np.column_stack([walk.distance[:, m.genes].mean(axis=1) for m in modules])
    diameters = [
        to_module[module.genes, index].max() * module.size / (module.size - 1)
        for index, module in enumerate(modules)
    ]
    group_of: dict[int, int | Branch] = {g: g for g in np.flatnonzero(labels == 0).tolist()}
    for branch in sorted(walk.small_groups, key=walk.basics.index):
        group_of.update({gene: branch for gene in branch.genes if gene in group_of})
    groups: dict[int | Branch, list[int]] = {}
    for gene, group in group_of.items():
        groups.setdefault(group, []).append(gene)
    for genes in groups.values():
        below = walk.loose_on[genes[0]].basics if genes[0] in walk.loose_on else []
        allowed = [index for index, module in enumerate(modules) if module in below]
        if allowed:
            mean = to_module[genes].mean(axis=0)
            nearest = min(allowed, key=mean.__getitem__)
            if mean[nearest] < max(walk.ceiling, diameters[nearest]):
                labels[genes] = nearest + 1
