import io
import warnings

import matplotlib as mpl
import pytest

from hubsieve.report.figures import style
from hubsieve.report.figures.fonts import COMMON, EAST_ASIAN_FONTS, font_families


@pytest.mark.parametrize("kind", ["png", "pdf"])
@pytest.mark.parametrize("label", ["TGF-β ≥ 65 ± 2", "肿瘤 癌旁"])
def test_labels_are_drawn_without_empty_boxes(label, kind):
    if "肿" in label and font_families()[-1] not in EAST_ASIAN_FONTS:
        pytest.skip("no Chinese font is installed")
    with mpl.rc_context(style.RC), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure = style.canvas(1, 2)
        figure.suptitle(label)
        figure.savefig(io.BytesIO(), format=kind)
    assert [str(warning.message) for warning in caught] == []


@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_the_font_of_common_letters_sets_text_as_the_whole_font_does(weight):
    def width(family):
        with mpl.rc_context(style.RC):
            text = style.canvas(1, 6).suptitle("TAVERN, Years (95%)", family=family, weight=weight)
            return text.get_window_extent().width

    assert width(COMMON) == pytest.approx(width("DejaVu Sans"), rel=1e-3)
