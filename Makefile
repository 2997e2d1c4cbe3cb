PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
# One process a core, each with one thread. A notebook's cells must stay together. Some hundred
# kernels and commands import the package, so its bytecode is kept.
PYTEST := OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto \
	--maxprocesses 4 --dist loadfile --no-loadscope-reorder

# Notebooks start whichever "python" comes first.
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: book serve test check lint pdf lab notebooks benchmarks pins clean

book: $(INSTALLED)  ## build the website in _build/html
	$(BIN)/jupyter-book build .

serve: book  ## serve the website on this computer, so that Python runs in its pages
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory _build/html $(PORT)

test: $(INSTALLED)  ## run every notebook, docstring example and test
	$(PYTEST)

check: $(INSTALLED)  ## the same, less the browser, the site's build and the slow tests
	$(PYTEST) -m "not (browser_or_site or slow)"

lint: $(INSTALLED)  ## check style everywhere, and types in the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=book/_ext $(BIN)/python -m condexp_site.npm run --silent lint

pdf: book  ## print the whole book to _build/condexp.pdf
	$(BIN)/python scripts/make_pdf.py

lab: $(INSTALLED)  ## open the book in JupyterLab
	$(BIN)/jupyter lab book

notebooks: $(INSTALLED)  ## rerun the notebooks and store their text outputs
	$(if $(ONLY),,$(BIN)/python scripts/write_practice.py)
	$(BIN)/python scripts/rerun_notebooks.py $(ONLY)

benchmarks: $(INSTALLED)  ## time the project beside its peers
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ONLY)

PIN = $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate

pins:  ## pin the dependencies of pyproject.toml, keeping the pins that still fit
	mkdir -p _build && tail -n +2 requirements.txt > _build/pins.txt
	$(PIN) --all-extras --quiet --output-file _build/pins.txt
	(echo "-e ." && cat _build/pins.txt) > requirements.txt
	(echo "-e ." && $(PIN) --extra lab --constraint _build/pins.txt 2>/dev/null) > .binder/requirements.txt

clean:
	rm -rf _build

$(INSTALLED): requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@
