"""Whether a study's samples can answer its question at all."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.messages import InputError, listing
from hubsieve.settings.studies import StudySettings
from hubsieve.studies.question import pose


def obstacle(
    tables: Mapping[str, pd.DataFrame],
    follow_up: Mapping[str, pd.DataFrame],
    settings: StudySettings,
    in_series: bool,
) -> str:
    """The reason why they cannot, or ''. Outside a series, a fault of the config is an error."""
    try:
        question = pose(tables, settings, follow_up, in_series)
    except InputError as error:
        if not in_series:
            raise
        return str(error)
    if not settings.outcome:
        return ""
    from hubsieve.prognosis.training import too_few_events  # Loads compiled code.

    return too_few_events(question.design().follow_up, listing(tables))
