"""Integrals and sums over a joint law, each right to six digits or refused.

``plane`` integrates over y and then over x. Each of those is a ``line``, which is cut at the
``breaks`` of the formulas that ``tracing`` reads. A piece is then integrated by ``quadrature``
outwards from its ``peaks``, or added up by ``sums``. Easy densities take a ``short_cut``,
and ``derived`` makes the laws of ``given``, ``swap`` and ``TwoStage``.
"""
