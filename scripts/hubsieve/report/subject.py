"""What a report must know of its study beyond the result tables."""

from typing import NamedTuple

from hubsieve.settings.studies import StudySettings


class Subject(NamedTuple):
    settings: StudySettings
    simulated: bool
