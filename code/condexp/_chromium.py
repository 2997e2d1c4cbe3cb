"""Chromium, which prints PDFs, and runs the browser tests and benchmarks."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

# The first is Chromium without its windows, which opens a page in a third of the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
_ON_WINDOWS = r"C:\Program Files\Google\Chrome\Application\chrome.exe"
_QUIETLY = (
    "--headless",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find_chromium() -> str:
    """The program that the variable ``CHROMIUM`` names, or else an installed Chromium or Chrome."""
    chosen = os.environ.get("CHROMIUM")
    for name in [chosen] if chosen else [*_NAMES, _ON_MACOS, _ON_WINDOWS]:
        if found := shutil.which(name):
            return found
    raise FileNotFoundError(
        "Chromium was not found: install it or Chrome, or set the variable CHROMIUM to its path"
    )


def print_to_pdf(page: str) -> bytes:
    """A page that stands alone, printed on the paper that its styles ask for."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_text(page, encoding="utf-8")
        command = [find_chromium(), *_QUIETLY, f"--user-data-dir={folder}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # it refuses to start as root otherwise
        run = subprocess.run([*command, source.as_uri()], capture_output=True, errors="replace")
        if not pdf.exists():
            raise OSError(f"Chromium could not print the page: {run.stderr[-300:]}")
        return pdf.read_bytes()
