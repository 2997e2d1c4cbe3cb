# docs/website.md explains the build. Warnings are errors: book/_ext sees to that.
title: Conditional Expectation and Gaussian Regression
author: The condexp authors
only_build_toc_files: true
exclude_patterns: [".*", "_build", "benchmarks", "book/_*", "code", "dist", "docs", "node_modules", "posted", "scripts", "tests", "web"]

execute:
  execute_notebooks: cache
  timeout: 120
  raise_on_error: true
  show_tb: true
  stderr_output: warn

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/favicon.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [sphinx_proof, sphinx_exercise, sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    condexp_site: book/_ext
  config:
    language: en_GB
    templates_path: [book/_templates]
    html_static_path: [book/_static]
    html_math_renderer: katex
    html_context: { default_mode: light } # without JavaScript
    html_scaled_image_link: false
    html_use_index: false
    html_domain_indices: false
    # Replaces Jupyter Book's options, which name its own repository.
    html_theme_options:
      back_to_top_button: false # it would float over the text
      footer_content_items: [extra-footer.html]
      extra_footer: "By the condexp authors. Text: CC BY 4.0. Code: MIT licence."
    # A paragraph that begins with one of these goes on the slides, where other prose does not.
    slide_paragraphs:
      - "There may be nothing to slice."
      - "The theorem says more than who wins."
      - "The robust standard error does not"
      - "Shine a light"
      - "As in chapter 5, a random vector"
      - "The slope matrix"
      - "Mistake "
      - "The tempting step."
      - "The cure."
      - "A row that has helped"
      - "The large Gaussian can do"
      - "Each year the filter makes"
      - "Chapter 5 proved that for a Gaussian pair"
      - "A university admits"
      - "The same steps work when"
      - "A convenient choice is"
      - "For normal errors, perpendicular"
      - "A species is not a number"
      - "To ask whether species"
      - "Two kinds of σ-algebra"
      - "A conditional mean is random, so"
      - "We now let information grow."
      - "Most useful stopping times"
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_render_markdown_format: myst
    exercise_style: solution_follow_exercise
    copybutton_selector: "div:not(.output) > div.highlight pre"
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_param: false
    add_module_names: false
    toc_object_entries_show_parents: hide
