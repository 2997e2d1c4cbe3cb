"""What a page loads: one style sheet cut down to the rules in use, and a few scripts."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx

from condexp_site import npm
from condexp_site.fonts import embed_icons, lighten_maths

MODULES = Path(__file__).resolve().parent.parent / "js"
# In cascade order, within the built _static folder. layout.html links the result.
STYLE_SHEETS = (
    "basic.css",
    "styles/pydata-sphinx-theme.css",
    "pygments.css",
    "styles/sphinx-book-theme.css",
    "copybutton.css",
    "sphinx-design.min.css",
    "katex.min.css",
    "css/*.css",
)
# layout.html loads these; the other scripts of Jupyter Book serve features that the book lacks.
SCRIPTS = (
    "documentation_options.js",
    "clipboard.min.js",
    "copybutton.js",
    "scripts/sphinx-book-theme.js",
    "scripts/bootstrap.js",
    "scripts/pydata-sphinx-theme.js",
    "js/page.js",
)
# The entry points in book/_ext/js. layout.html holds start.ts itself.
BUNDLES = ("page", "search", "deck")


@cache
def start_script() -> str:
    with TemporaryDirectory() as folder:
        npm.bundle(MODULES / "start.ts", script := Path(folder, "start.js"))
        return script.read_text(encoding="utf-8")


def list_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["site_scripts"] = SCRIPTS
    context["start_script"] = start_script()


def copy_libraries(static: Path) -> None:
    packages = npm.packages()
    shutil.copy(packages / "katex/dist/katex.min.css", static)
    shutil.copy(packages / "vega/build/vega.min.js", static)
    shutil.copy(packages / "reveal.js/dist/reveal.css", static)
    for name in BUNDLES:
        npm.bundle(MODULES / f"{name}.ts", static / "js" / f"{name}.js")
    (static / "fonts").mkdir(exist_ok=True)
    for font in packages.glob("katex/dist/fonts/*.woff2"):
        shutil.copy(font, static / "fonts")
    (static / "licences").mkdir(exist_ok=True)
    for library in ("katex", "minisearch", "reveal.js", "vega"):
        (licence,) = (packages / library).glob("LICENSE*")
        shutil.copy(licence, static / "licences" / f"{library}.txt")


def bundle_styles(site: Path, pages: set[str]) -> None:
    static = site / "_static"
    sheets = [path for pattern in STYLE_SHEETS for path in sorted(static.glob(pattern))]
    scripts = (*SCRIPTS, "js/search.js")
    users = [*(site / f"{page}.html" for page in pages), *(static / name for name in scripts)]
    request = {
        "css": "\n".join(sheet.read_text(encoding="utf-8-sig") for sheet in sheets),
        "content": [str(path) for path in users],
    }
    css = npm.run_script("purge.cjs", request)
    css = embed_icons(css, static / "vendor/fontawesome/webfonts/fa-solid-900.ttf")
    css = lighten_maths(css, static / "fonts", "".join(path.read_text("utf-8") for path in users))
    (static / "book.css").write_text(css, encoding="utf-8")


def finish_site(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        copy_libraries(app.outdir / "_static")
        bundle_styles(app.outdir, app.env.found_docs)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", list_scripts)
    app.connect("build-finished", finish_site, priority=900)  # after others have copied theirs
