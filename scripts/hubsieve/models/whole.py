"""The model of a whole study, made ready for new samples."""

from collections.abc import Mapping

from hubsieve.models.fit import fit_model
from hubsieve.models.platform import learn_platform
from hubsieve.models.portable import Portable
from hubsieve.models.profile import learn_profile
from hubsieve.signatures.registry import Recipe
from hubsieve.studies.batches import without_batches
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.scaling import Scaling


def fit_portable(
    uncorrected: Dataset, scaling: Scaling, signatures: Mapping[str, list[str]], recipe: Recipe
) -> Portable:
    train, offsets = without_batches(uncorrected)
    profile = learn_profile(train)
    platform = learn_platform(uncorrected.frame(), profile, offsets, scaling)
    return Portable(fit_model(train, offsets, signatures, recipe), profile, platform)
