"""Exam papers: what is on them, that their answers are right, and how they print."""

import html
import re
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader
from scipy.stats import norm

from condexp import cli
from condexp.homework import bank
from condexp.homework.setting.exam import make_exam, write_exam

PRIVATE = Path(__file__).with_name("format-1") / "private.py"
PRINTED_WIDTH = 657  # pixels, between the margins of A4, which is narrower than Letter
STICKING_OUT = """all => {
  const right = element => element.getBoundingClientRect().right;
  const limit = element => Math.min(innerWidth, right(element.closest("td") ?? document.body));
  return all.filter(each => right(each) > limit(each) + 1).map(each => each.textContent);
}"""


def run(folder, *options, output="quiz.html"):
    arguments = ["exam", "--course", "STAT <b>210", *options, "-o", folder / output]
    return cli.main(list(map(str, arguments)))


def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def numbers_in(element):
    text = re.sub(r"\s", "", element.get_text()).replace("\N{MINUS SIGN}", "-")
    return [Fraction(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text)]


def test_each_version_has_its_own_numbers_and_the_table_has_their_answers(tmp_path, capsys):
    name = "gaussian-conditional-law"
    assert not run(tmp_path, "--questions", name, "--points", f"{name}=5", "--versions", 6)
    assert "6 versions of 1 question, 5 points" in capsys.readouterr().out
    versions = parsed(tmp_path / "quiz.html").select(".version")
    answers = parsed(tmp_path / "quiz-answers.html")
    right = [numbers_in(cell) for cell in answers.select(".right td + td")]
    assert len(versions) == len({tuple(each) for each in right}) == 6
    for letter, version, listed in zip("ABCDEF", versions, right, strict=True):
        assert f"STAT <b>210: QuizVersion {letter}" in version.thead.get_text()
        mean_x, mean_y, sd_x, sd_y, rho, x = numbers_in(version.select_one("h2 + p"))
        assert listed == [mean_y + rho * sd_y / sd_x * (x - mean_x), sd_y**2 * (1 - rho**2)]
    marginal = next(r for r in answers.select("tr") if "marginal variance" in r.get_text())
    sd_y = numbers_in(versions[0].select_one("h2 + p"))[3]
    assert numbers_in(marginal.select("td")[1]) == [right[0][0], sd_y**2]


def test_a_normal_table_comes_only_where_it_is_needed(tmp_path):
    assert not run(tmp_path, "--questions", "five-points", output="none.html")
    assert not parsed(tmp_path / "none.html").select(".figures")
    assert not run(tmp_path, "--questions", "chance-of-exceeding", "--versions", 1)
    quantiles, values = parsed(tmp_path / "quiz.html").select(".figures")
    levels = [float(cell.text) for cell in quantiles.tr.select("th")[1:]]
    assert [float(c.text) for c in quantiles.select("td")] == pytest.approx(
        norm.ppf(levels), abs=6e-6
    )
    expected = [round(norm.cdf(hundredths / 100), 4) for hundredths in range(360)]
    assert [float(cell.text) for cell in values.select("td")] == expected


def test_private_questions_that_need_a_computer_are_left_out_by_name(tmp_path, capsys):
    assert not run(tmp_path, "--private", PRIVATE)
    assert "need a computer: own-sample, own-function." in capsys.readouterr().out
    assert "SECRET" not in (tmp_path / "quiz.html").read_text(encoding="utf-8")
    assert "SECRET diagnosis" in (tmp_path / "quiz-answers.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "output", "message"),
    [
        (["--questions", "code-fit-line"], "quiz.html", "answered in Python"),
        (["--questions", "exam-line"], "quiz.html", "answered in Python"),
        (["linear-model", "--versions", 27], "quiz.html", "from 1 to 26"),
        (["linear-model"], "quiz.docx", "must end in .html or .pdf"),
        (["linear-model"], "old.html", "old-answers.html exists"),
        (["linear-model"], "quiz.pdf", "Chromium was not found"),
        ([], "quiz.html", "at least one question"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(
    tmp_path, capsys, monkeypatch, options, output, message
):
    monkeypatch.setenv("CHROMIUM", "no-such-program")
    (tmp_path / "old-answers.html").write_text("precious")
    assert run(tmp_path, *options, output=output) == 1
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.fixture(scope="module")
def whole_bank(tmp_path_factory):
    """The papers and the answers of an exam with every question that paper allows."""
    everything = (q for each in bank.sets().values() for q in each.questions)
    names = [q.name for q in everything if q.variant().prompt.on_paper]
    papers = tmp_path_factory.mktemp("exam") / "all.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda size: "seeded")
        return papers, write_exam(make_exam(course="A", questions=names, versions=4), papers)


def test_nothing_speaks_of_python_or_is_left_as_tex_or_comes_from_outside(whole_bank):
    for path in whole_bank:
        markup = path.read_text(encoding="utf-8")
        text = html.unescape(re.sub("<[^>]*>", " ", markup.partition("<body")[2]))
        assert "Version A" in text
        computing = r"\b(?:Python|numpy|scipy|pandas|notebook|cells?|lambda|np|ce)\b"
        assert [
            text[m.start() - 40 : m.end()] for m in re.finditer(rf"{computing}|\\|\$", text)
        ] == []
        assert not re.search(r"<(script|link|img)\b|<[^>]* src=", markup)


def test_nothing_is_wider_than_the_paper(whole_bank, chromium):
    with chromium.new_page(viewport={"width": PRINTED_WIDTH, "height": 900}) as page:
        page.emulate_media(media="print")
        for path in whole_bank:
            page.goto(path.as_uri())
            assert page.eval_on_selector_all("math, table", STICKING_OUT)[:5] == []


def test_no_version_begins_on_the_back_of_another(tmp_path, chromium):
    assert not run(tmp_path, "--questions", "five-points", "--versions", 3, output="quiz.pdf")
    texts = [page.extract_text() for page in PdfReader(tmp_path / "quiz.pdf").pages]
    assert [re.search("Version (.)", text)[1] for text in texts] == list("AABBCC")
    assert ["rough work" in text for text in texts] == [False, True] * 3


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_every_printed_page_has_its_version(tmp_path, chromium, paper, width):
    assert not run(tmp_path, "gaussian-regression", "--paper", paper, output="quiz.pdf")
    pages = PdfReader(tmp_path / "quiz.pdf").pages
    letters = "".join(re.search("Version (.)", page.extract_text())[1] for page in pages)
    assert re.fullmatch("(AA)+(BB)+", letters)
    assert all(re.search("Question|normal law|rough work", page.extract_text()) for page in pages)
    assert pages[0].mediabox.width == pytest.approx(width, abs=1)
    assert "Worked solutions" in "".join(
        p.extract_text() for p in PdfReader(tmp_path / "quiz-answers.pdf").pages
    )
