"""The autograder's own scripts, run in the folder layout that Gradescope documents."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from condexp.cli import main
from condexp.homework.grading.autograder import results
from condexp.homework.grading.files.uploads import MAX_MEGABYTES
from support.classroom import Classroom, edit, picture, record

USER = {"email": "alpha@example.org", "id": 1, "name": "A Alpha", "sid": "007"}


@pytest.fixture
def root(room, tmp_path):
    assert main(["gradescope", str(room.key), "-o", str(tmp_path / "autograder.zip")]) == 0
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    (root / "submission_metadata.json").write_text(json.dumps({"users": [USER]}))
    room.inbox = root / "submission"
    room.inbox.mkdir()
    return root


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope's scripts need bash")
def test_setup_and_run(room, root):
    # pip finds the libraries of this environment, so it needs no network. condexp is the zip's.
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PIP_NO_INDEX": "1",
    }
    a, b = room.terms("007")
    room.submit("007", sum=a - b, pair=[3, 5], proof="My proof.")
    room.hand_in("json.py", b"raise SystemExit(1)")
    for command in (["bash", "source/setup.sh"], ["./run_autograder"]):
        subprocess.run(command, cwd=root, env=environment, check=True)

    found = json.loads((root / "results" / "results.json").read_text())
    assert found["score"] == 3
    assert [test.get("score") for test in found["tests"]] == [0, 1, 2, None]
    assert {test["visibility"] for test in found["tests"]} == {"after_published"}
    assert "You subtracted" in found["tests"][0]["output"]
    assert "You subtracted" not in found["output"]
    assert "My proof." in found["tests"][3]["output"]


def test_what_a_student_sees_at_once_does_not_depend_on_being_right(room, root):
    room.submit("alpha")
    right = results(root)
    room.submit("alpha", sum=0, pair=[0, 0], double="0")
    wrong = results(root)
    assert (right["score"], wrong["score"]) == (6, 0)
    assert right["output"] == wrong["output"]


def test_an_edited_answer_counts_as_recorded_and_the_student_is_told(room, root):
    room.hand_in("hw.ipynb", edit(room.work("007"), "pair", "[3, 4]", "[3, 5]"))
    found = results(root)
    assert found["score"] == 6
    assert "A pair: IN DOUBT: edited after its check" in found["output"]


def test_an_id_whose_zeros_the_course_list_lost(room, root):
    (root / "submission_metadata.json").write_text(json.dumps({"users": [USER | {"sid": "7"}]}))
    room.submit("007")
    assert results(root)["score"] == 6


def test_what_is_not_graded_says_so(room, root, tmp_path):
    def refusal():
        found = results(root)
        assert found["output"].startswith("NOT GRADED")
        # With a test that waits to be published, a student is shown no total.
        shown = [test for test in found["tests"] if test["visibility"] != "hidden"]
        assert [(t["name"], t["visibility"]) for t in shown] == [("NOT GRADED", "after_published")]
        return found["output"]

    assert "no file" in refusal()
    room.hand_in("hw.ipynb", Classroom(tmp_path / "other", "STAT 2").work("007"))
    assert "wrong assignment" in refusal()
    room.hand_in("hw.ipynb", room.work("7"))
    assert "The ID typed, 7, is not yours" in refusal()
    assert [test.get("score") for test in results(root)["tests"]] == [None, 2, 2, 2, None]
    room.submit("007")
    assert "2 notebooks" in refusal()


def test_the_instructor_can_accept_a_doubtful_id(room, root, tmp_path):
    room.submit("0007")
    assert results(root)["score"] == 0
    command = ["gradescope", str(room.key), "-o", str(tmp_path / "autograder.zip")]
    assert main([*command, "--accept", "Alpha@example.org"]) == 0
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extract("accepted.json", root / "source")
    assert results(root)["score"] == 6


def test_answers_for_a_mistyped_id_are_not_a_silent_0(room, root):
    notebook = room.work("007", sum=sum(room.terms("070")))
    with record(notebook, "id") as stored:
        stored["earlier"] = {"070": {}}
    room.hand_in("hw.ipynb", notebook)
    output = results(root)["output"]
    assert output.startswith("NOT GRADED") and "another ID's numbers" in output


def test_a_file_that_is_too_large_is_told_so(room, root):
    room.hand_in("hw.ipynb", b" " * (MAX_MEGABYTES * 10**6 + 1))
    output = results(root)["output"]
    assert "smaller pictures" in output and "Run All" not in output


def test_a_photograph_beside_the_notebook_is_announced(room, root):
    room.submit("007")
    room.hand_in("proof.jpg", picture())
    found = results(root)
    assert "A proof: your marker will see it" in found["output"]
    assert "proof.jpg" in found["tests"][3]["output"]
