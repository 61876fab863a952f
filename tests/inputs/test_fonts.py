import io
import warnings

import matplotlib as mpl
import pytest

from hubsieve.report.figures import style


@pytest.mark.parametrize("kind", ["png", "pdf"])
@pytest.mark.parametrize("label", ["TGF-β ≥ 65 ± 2", "肿瘤 癌旁"])
def test_labels_are_drawn_without_empty_boxes(label, kind):
    if "肿" in label and len(style.font_families()) == 1:
        pytest.skip("no Chinese font is installed")
    with mpl.rc_context(style.RC), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure = style.canvas(1, 2)
        figure.suptitle(label)
        figure.savefig(io.BytesIO(), format=kind)
    assert [str(warning.message) for warning in caught] == []
