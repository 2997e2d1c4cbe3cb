"""Fonts cut down to the characters that the book uses."""

import logging
import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

logging.getLogger("fontTools").setLevel(logging.WARNING)

ICON_FACE = re.compile(r"@font-face\{[^}]*Font Awesome[^}]*\}")
ICON = re.compile(r'"(?:\\([0-9a-f]{2,4})|([\ue000-\uf8ff]))"')
# The large fonts that nearly every chapter needs. js/start.ts asks early for the first three.
COMMON_FACE = re.compile(
    r"(?P<start>@font-face\{[^}]*src:)url\(fonts/"
    r"(?P<name>KaTeX_(?:Main-Regular|Math-Italic|AMS-Regular|Main-Bold))\.woff2\)[^}]*\}"
)


def cut_down(font: TTFont, characters: set[int]) -> bytes:
    subsetter = Subsetter(Options(hinting=False, notdef_outline=True))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.flavor, font.recalcTimestamp = "woff2", False
    font.save(woff := BytesIO())
    return woff.getvalue()


def embed_icons(css: str, solid_font: Path) -> str:
    """Put just the icons of a style sheet into it, in place of all of Font Awesome."""
    icons = {int(code, 16) if code else ord(icon) for code, icon in ICON.findall(css)}
    font = b64encode(cut_down(TTFont(solid_font), icons)).decode()
    return ICON_FACE.sub("", css) + (
        '@font-face{font-family:"Font Awesome 6 Free";font-weight:400 900;'
        f"src:url(data:font/woff2;base64,{font})}}"
    )


def lighten_maths(css: str, folder: Path, text: str) -> str:
    """Give the characters of a text fonts of their own. A whole font loads only for any other."""
    used = set(map(ord, set(text)))

    def two_faces(face: re.Match[str]) -> str:
        font = TTFont(folder / f"{face['name']}.woff2")
        rare = ",".join(f"U+{code:x}" for code in sorted(font.getBestCmap().keys() - used))
        (folder / f"{face['name']}-common.woff2").write_bytes(cut_down(font, used))
        common = f"{face['start']}url(fonts/{face['name']}-common.woff2)}}"
        # Of two faces that cover a character, the later is tried first.
        return f"{common}{face[0][:-1]};unicode-range:{rare}}}" if rare else common

    return COMMON_FACE.sub(two_faces, css)
