"""Pictures that are light, keep their place on the page, and load when the reader nears them."""

import hashlib
import posixpath
from io import BytesIO

from docutils import nodes
from myst_nb.core.render import NbElementRenderer
from PIL import Image
from sphinx.writers.html5 import HTML5Translator

PIXEL_DENSITY = 2


class picture(nodes.image):
    """An image whose ``width`` and ``height`` give its shape, not a fixed size."""


def make_picture(renderer: NbElementRenderer, png: bytes, alt: str) -> picture:
    image = Image.open(BytesIO(png)).convert("RGB")
    webp = BytesIO()
    # A plot has few colours, so a palette loses nothing visible. This method keeps white white.
    with_palette = image.quantize(method=Image.Quantize.MAXCOVERAGE)
    with_palette.save(webp, "webp", lossless=True, method=2, quality=50)  # more effort gains little
    name = f"{hashlib.sha256(png).hexdigest()[:16]}.webp"
    uri = renderer.write_file([name], webp.getvalue(), exists_ok=True)
    width, height = (pixels // PIXEL_DENSITY for pixels in image.size)
    return picture(uri=uri, alt=alt, width=width, height=height)


def visit_picture(writer: HTML5Translator, node: picture) -> None:
    source = posixpath.join(writer.builder.imgpath, writer.builder.images[node["uri"]])
    attributes = {name: node[name] for name in ("alt", "width", "height")}
    writer.body.append(
        writer.emptytag(node, "img", CLASS="picture", loading="lazy", src=source, **attributes)
    )
    raise nodes.SkipNode
