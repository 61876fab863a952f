"""The fonts of all figures: DejaVu Sans, and an installed font for what it lacks."""

from pathlib import Path

import matplotlib as mpl
from fontTools import subset
from matplotlib import font_manager

from hubsieve.files import store

COMMON = "DejaVu Sans, common letters"
COMMON_LETTERS = [*range(0x20, 0x7F), *map(ord, "\N{MINUS SIGN}\N{EN DASH}…±²")]
SLOW_TABLES = ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]  # These letters need only `kern`.
FACES = {"normal": "DejaVuSans", "bold": "DejaVuSans-Bold"}
# Fonts with Chinese, Japanese and Korean, and a part of each one's file name.
EAST_ASIAN_FONTS = {
    "Noto Sans CJK SC": "notosanscjk",
    "Noto Sans CJK JP": "notosanscjk",
    "Noto Sans SC": "notosanssc",
    "Source Han Sans SC": "sourcehansans",
    "WenQuanYi Zen Hei": "wqy-zenhei",
    "WenQuanYi Micro Hei": "wqy-microhei",
    "Droid Sans Fallback": "droidsansfallback",
    "Microsoft YaHei": "msyh",
    "SimHei": "simhei",
    "Hiragino Sans GB": "hiragino sans gb",
    "Arial Unicode MS": "arial unicode",
}


def font_families() -> list[str]:
    """DejaVu Sans has Greek and symbols. What it lacks comes from an installed font, if any."""
    fonts = font_manager.fontManager
    if not EAST_ASIAN_FONTS.keys() & fonts.get_font_names():
        # Matplotlib's list is as old as its first use, and a font may have come since.
        for path in font_manager.findSystemFonts():
            if any(part in path.lower() for part in EAST_ASIAN_FONTS.values()):
                fonts.addfont(path)
    installed = set(fonts.get_font_names())
    fonts.ttflist += [_common_letters(weight) for weight in FACES]
    return [COMMON, "DejaVu Sans", *[name for name in EAST_ASIAN_FONTS if name in installed][:1]]


def _common_letters(weight: str) -> font_manager.FontEntry:
    """Each PDF cuts its letters out of the font, which is slow if that has thousands."""
    path = Path(mpl.get_cachedir(), f"hubsieve-{FACES[weight]}-{mpl.__version__}.ttf")
    if not path.exists():
        options = subset.Options(glyph_names=True, legacy_kern=True, drop_tables=SLOW_TABLES)
        whole = Path(mpl.get_data_path(), "fonts", "ttf", f"{FACES[weight]}.ttf")
        with subset.load_font(whole, options) as font, store.atomic(path) as partial:
            cutter = subset.Subsetter(options)
            cutter.populate(unicodes=COMMON_LETTERS)
            cutter.subset(font)
            font.save(partial)
    return font_manager.FontEntry(str(path), name=COMMON, weight=weight, size="scalable")
