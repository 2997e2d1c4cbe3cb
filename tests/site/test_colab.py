"""A chapter's copy and a posted notebook, in an environment that has Colab's package versions."""

import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from nbclient import NotebookClient

from condexp.homework.setting.assign import make_key
from condexp.homework.setting.solutions import solved_notebook
from support.checkout import BOOK
from support.homework import answers_in
from support.website import CHAPTERS

VERSIONS = Path(__file__).with_name("colab-versions.txt")
# Nine tenths of the work of parsing a page, and nothing that a copy takes from it.
FORMULAS_AND_COLOURS = re.compile(r"(?s)<math.*?</math>|<span(?![^>]*(caption-number| id=))[^>]*>")


@pytest.fixture
def copy_of(site, site_url, monkeypatch):
    monkeypatch.syspath_prepend(BOOK / "_ext")
    colab = import_module("condexp_site.colab")

    def copy(chapter):
        notebook = nbformat.read(BOOK / f"{chapter}.ipynb", as_version=4)
        built = (site / "book" / f"{chapter}.html").read_text(encoding="utf-8")
        built = FORMULAS_AND_COLOURS.sub("", built)
        return colab.colab_copy(notebook, built, site_url.rstrip("/"), f"book/{chapter}")

    return copy


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_copy_shows_theorems_and_folds_without_myst(copy_of, site, site_url, chapter):
    copy = copy_of(chapter)
    nbformat.validate(copy)
    text = "\n\n".join(cell.source for cell in copy.cells if cell.cell_type == "markdown")
    assert re.findall(r"(?m)^:::.*|^:[\w-]+:.*|^\(\S+\)=|\{[\w:]+\}`.*|^```\{.*", text) == []
    assert not re.findall(r"(?<![#\w-])(?:thm|lem|cor|def|eg|ex|fig|sec)-[a-z-]+", text)
    exercises = re.findall(rf"\*\*Exercise {int(chapter[:2])}\.(\d+) ", text)
    assert exercises == [str(number + 1) for number in range(text.count("<summary>Solution<"))]
    assert len(exercises) >= 8
    for address in re.findall(r"\]\(([^)\s]*[./][^)\s]*)\)", text):
        assert address.startswith("http"), address
        if address.startswith(site_url):
            assert (site / address.removeprefix(site_url).partition("#")[0]).exists(), address


def uv(*arguments):
    command = [sys.executable, "-m", "uv", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Colab's numpy has no wheel for it")
def test_notebooks_install_the_wheel_and_upgrade_nothing(
    copy_of, site_url, tmp_path, monkeypatch, small_pools
):
    python = tmp_path / "colab" / "bin" / "python"
    uv("venv", "--python", sys.executable, tmp_path / "colab")
    uv("pip", "install", "--python", python, "-r", VERSIONS)
    before = set(uv("pip", "freeze", "--python", python).split())
    kernel = KernelSpec(argv=[str(python), "-m", "ipykernel", "-f", "{connection_file}"])
    monkeypatch.setattr(KernelSpecManager, "get_kernel_spec", lambda *_: kernel)
    monkeypatch.chdir(tmp_path)

    key = make_key(course="STAT 1", questions=["five-points", "exam-line"], book=site_url)
    homework = NotebookClient(solved_notebook(key, "s001")).execute()
    for item in key.items:
        assert key.variant(item, "s001").mark(answers_in(homework)[item.name].value).credit == 1
    assert before < set(uv("pip", "freeze", "--python", python).split())

    uv("pip", "uninstall", "--python", python, "condexp")
    chapter = NotebookClient(copy_of("05-gaussian-regression")).execute()
    assert json.dumps(chapter).count('"image/png"') >= 4
