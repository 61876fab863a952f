"""model.json: a study's model as plain data. Every later release must read each version."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hubsieve.messages import InputError
from hubsieve.models.model import Model
from hubsieve.models.platform import Platform, probe_of
from hubsieve.models.portable import Portable
from hubsieve.models.profile import Profile
from hubsieve.models.trust import Trust
from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.signatures.classifier import Classifier
from hubsieve.studies.scaling import Scaling

FORMAT = "hubsieve model"
VERSION = 1
DECIMALS = 4  # Of the profile, which has a row for every gene.
NEVER = -1e300  # JSON has no infinity.


@dataclass(frozen=True)
class StoredModel:
    study: str
    simulated: bool
    portable: Portable


def model_text(stored: StoredModel) -> str:
    portable = stored.portable
    model, profile, platform = portable.model, portable.profile, portable.platform
    used = probe_of(profile).genes.union(model.genes)
    content = {
        "format": FORMAT,
        "format_version": VERSION,
        "study": stored.study,
        "simulated": stored.simulated,
        "classifiers": {name: _from_classifier(c) for name, c in model.classifiers.items()},
        "risk_models": {name: risk.to_dict() for name, risk in model.risks.items()},
        "offsets": model.offsets.loc[used].to_dict("split"),
        "scaling": platform.scaling.to_dict(),
        "platform": {"limit": platform.limit, "usual": platform.usual},
        "trust": vars(portable.trust),
        "profile": {
            "genes": profile.genes.tolist(),
            "means": profile.means.round(DECIMALS).tolist(),
            "loadings": profile.loadings.round(DECIMALS).tolist(),
            "noise": profile.noise.round(DECIMALS).tolist(),
        },
    }
    return _compact(content | {"checksum": _checksum(content)}) + "\n"


def parse_model(text: bytes, where: object) -> StoredModel:
    damaged = InputError(
        f"{where} is damaged, or is no model of hubsieve's. Copy it again, or rerun its study."
    )
    try:
        content = json.loads(text)
    except ValueError, RecursionError:
        raise damaged from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise damaged
    version = content.get("format_version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{where} has format version {version}, which is newer than the {VERSION} that this "
            "hubsieve reads. Upgrade hubsieve."
        )
    if content.pop("checksum", None) != _checksum(content):
        raise damaged
    classifiers = {name: _to_classifier(c) for name, c in content["classifiers"].items()}
    risks = {name: RiskModel.from_dict(risk) for name, risk in content["risk_models"].items()}
    profile = content["profile"]
    portable = Portable(
        Model(pd.DataFrame(**content["offsets"]), classifiers, risks),
        Profile(
            pd.Index(profile["genes"]),
            *(np.array(profile[name]) for name in ("means", "loadings", "noise")),
        ),
        Platform(Scaling.from_dict(content["scaling"]), **content["platform"]),
        Trust(**content["trust"]),
    )
    return StoredModel(content["study"], content["simulated"], portable)


def _from_classifier(classifier: Classifier) -> dict[str, Any]:
    intercepts = classifier.intercepts.clip(min=NEVER).tolist()
    return vars(classifier) | {"slopes": classifier.slopes.tolist(), "intercepts": intercepts}


def _to_classifier(content: dict[str, Any]) -> Classifier:
    slopes, intercepts = np.array(content["slopes"]), np.array(content["intercepts"])
    return Classifier(content["genes"], content["classes"], slopes, intercepts)


def _compact(content: object, sort_keys: bool = False) -> str:
    return json.dumps(content, separators=(",", ":"), ensure_ascii=False, sort_keys=sort_keys)


def _checksum(content: object) -> str:
    return hashlib.sha256(_compact(content, sort_keys=True).encode()).hexdigest()
