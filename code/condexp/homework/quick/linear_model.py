"""The quick checks of chapter 4: the linear model."""

from fractions import Fraction

from condexp.homework import Mistake, Variant, number, question


@question("slope-from-moments")
def slope_from_moments() -> Variant:
    return number(
        r"""
        In a linear model, $X$ has standard deviation 2, $Y$ has standard deviation 5, and
        $\operatorname{Cov}(X, Y) = 6$. What is the slope of $Y$ on $X$?
        """,
        answer=Fraction(3, 2),
        decimals=2,
        solution=r"The variance of $X$ is $2^2 = 4$, so the slope is $6/4 = 1.5$.",
        mistakes=[
            Mistake(6, "This is the covariance alone.", "mistake-covariance-as-slope"),
            Mistake(3, "You divided by the standard deviation of $X$, not by its variance."),
            Mistake(Fraction(6, 25), "This is the slope of the best line of $X$ on $Y$."),
            Mistake(Fraction(3, 5), "This is the correlation, which has no units. A slope has."),
        ],
    )


@question("best-line-of-a-cube")
def best_line_of_a_cube() -> Variant:
    return number(
        r"Let $X \sim U(-1, 1)$ and $Y = X^3$. What is the slope of the best line?",
        answer=Fraction(3, 5),
        decimals=2,
        solution=r"""
        Both means are zero, so $\operatorname{Cov}(X, Y) = \mathbb{E}[X^4] = 1/5$ and
        $\operatorname{Var} X = \mathbb{E}[X^2] = 1/3$. Their ratio is $3/5$.
        """,
        mistakes=[
            Mistake(0, r"The tangent at 0 is flat, but the line must serve all of $(-1, 1)$."),
            Mistake(1, "This line joins the ends of the curve. The best line uses moments."),
            Mistake(Fraction(1, 5), "This is the covariance alone.", "mistake-covariance-as-slope"),
        ],
    )


@question("precision-of-a-slope")
def precision_of_a_slope() -> Variant:
    return number(
        r"""
        In an experiment with errors of constant variance, $\hat b$ has standard deviation 1.2.
        You run it again with every $x_i$ three times as far from $\bar x$, and take four
        independent measurements at each. What is the standard deviation of the new slope?
        """,
        answer=Fraction(1, 5),
        decimals=2,
        solution=r"""
        The sum $\sum_i d_i^2$ grows by the factor $4 \cdot 3^2 = 36$. The variance is divided by
        36 and the standard deviation by 6, which gives $0.2$.
        """,
        mistakes=[
            Mistake(Fraction(1, 30), "You divided by the factor for the variance, not its root."),
            Mistake(Fraction(1, 10), "Four times the rows gain only a factor of $\\sqrt 4$."),
            Mistake(Fraction(3, 5), "You allowed for the extra rows, but not the wider spread."),
            Mistake(Fraction(2, 5), "You allowed for the wider spread, but not the extra rows."),
        ],
    )
