import pytest

from tests.paper.checking import listed, read

CHAINS = {
    r"\begin{align} a &\le b \tag*{(i)} \\ &\overset{\eqref{x}}{=} c && \text{by }\eqref{y}"
    r"\\ &\phantom{{}={}} + d \\ &< f \quad [\text{by A}] \\ &\le g &&(\text{Jensen})"
    r"\\ &\le h \qquad\text{(using } h \le 1\text{)} \end{align}": [
        "a <= b", "b == c + d", "c + d < f", "f <= g", "g <= h",
    ],
    r"\begin{eqnarray*} \lefteqn{a + b} \\ &\le& c \\ && -\, d \end{eqnarray*}": ["a + b <= c - d"],
    r"\begin{align} &a \\ \le{}& c \\ ={}& d + \\ & f \end{align}": ["a <= c", "c == d + f"],
    r"\begin{align} a &\le c \\ &\qquad \times (d+1) \end{align}": ["a <= c*(d + 1)"],
    r"\begin{align} a &\le b + \\ &+ c \end{align}": ["a <= b + c"],
    r"\begin{gather} a \le b, \\ -a \le b \\ c = d \end{gather}": ["a <= b", "-a <= b", "c == d"],
    r"\begin{multline*} a \\ - c \le d \\ \cdot f \end{multline*}": ["a - c <= d*f"],
    r"\begin{alignat}{2} a &\le b &\quad& \text{first} \end{alignat}": ["a <= b"],
    r"\begin{equation}\begin{split} a &= b \\ &- c\end{split}\end{equation}": ["a == b - c"],
    r"\begin{align} a &\le b, & c &= d \\ &\le f, & &= g \end{align}": [
        "a <= b", "c == d", "b <= f", "d == g",
    ],
    r"\begin{align} a &\le b \\ \intertext{as $x\le1$,} &\le c \end{align}": ["a <= b", "b <= c"],
    r"\[ \begin{array}{rcl} a &\le& b \\ &=& c \end{array} \]": ["a <= b", "b == c"],
    r"$a$$b$ $$ a \le b \quad\text{and}\quad c+1 \le d. $$": ["a <= b", "c + 1 <= d"],
    r"\[ \exists c > 0 : x \le c \]": ["x <= c"],
    r"\[ a \le b \quad \text{w.p. } \ge 1-\delta \]": ["a <= b"],
    r"\[ a \le b\;\;(\text{since } x>0) \]": ["a <= b"],
    r"\[ \label{x} \begin{array}{rcll} a &\le& b & \text{why} \\ &=& c \end{array} \]": [
        "a <= b", "b == c",
    ],
    r"\[ a \le \begin{multlined}[t][5cm] b \\ + c \end{multlined} \]": ["a <= b + c"],
    r"\begin{multline} a \\ \shoveleft{\le c} \\ \shoveright{+ f} \end{multline}": ["a <= c + f"],
    r"\begin{align} a &\le b \\ \text{by A} &\le c \\ (\text{by B}) &= d \end{align}": [
        "a <= b", "b <= c", "c == d",
    ],
    r"\[ a \le b \qquad\text{and so}\qquad c \le d \]": ["a <= b", "c <= d"],
    r"\begin{IEEEeqnarray}{rCl} \IEEEeqnarraymulticol{3}{l}{a + b} \\ &=& c \end{IEEEeqnarray}": [
        "a + b == c",
    ],
    r"\newenvironment{m}{\align}{\endalign} \begin{m} a &\le b \end{m}": ["a <= b"],
    r"\newenvironment{m}{\csname align*\endcsname}{\csname endalign*\endcsname}"
    r"\begin{m} a &\le b \end{m}": ["a <= b"],
    r"\NewEnviron{m}{\begin{align}\BODY\end{align}} \begin{m} a &\le b \end{m}": ["a <= b"],
    r"\NewDocumentEnvironment{m}{}{\[}{\]} \begin{m} a \le b \end{m}": ["a <= b"],
    r"\DeclarePairedDelimiterXPP\f[1]{\exp}{(}{)}{}{#1} \[ \f*{a} \le b \]": ["exp(a) <= b"],
    r"\newcommand\p[1][]{\ifthenelse{\equal{#1}{}}{a}{b^{#1}}} \[ \p \le \p[2] \]": ["a <= b**2"],
    r"\newcommand\p[1][]{\ifstrempty{#1}{a}{b^{#1}}} \[ \p \le \p[2] \]": ["a <= b**2"],
    r"\[ A := a+b \le c \]": ["A == a + b", "a + b <= c"],
    r"\[ \forall x > 0, x^2 > 0 \]": ["x**2 > 0"],
    r"\[ a \not\le b \]": ["not((a <= b))"],
    r"\[ \sqrt{x}, x^2 \le x \]": ["sqrt(x) <= x and x**2 <= x"],
    r"\[ x \underbrace{- \frac{x}{2}}_{\le 0} \le {y + 1} z \]": ["x - x/2 <= y + 1*z"],
    r"\[ \mbox{$\frac12$} x \gneq 2\,(\mathrm{OPT}) \]": ["1/2*x > 2*OPT"],
    r"\[ x \le 2\,\text{VC-dim}(H) \]": ["x <= 2*VC_minus_dim(H)"],
    r"\begin{align} x &\le y \quad \text{by A} \\ &\quad - 2 \end{align}": ["x <= y - 2"],
    r"$$ x + 1 \le x $$ $$ + 2 $$": ["x + 1 <= x + 2"],
    r"\[ c \le a_i . b_i + \frac12 . (x.y_1) \]": ["c <= a_i*b_i + 1/2*x*y_1"],
    r"\usepackage{breqn} \begin{dmath} a \hiderel{\le} b \condition{for $a > 0$} \end{dmath}": [
        "a <= b",
    ],
    r"\usepackage{stackengine} \[ a \ensurestackMath{\stackon[1pt]{=}{\Delta}} b \le c \]": [
        "a == b", "b <= c",
    ],
    r"\usepackage{glossaries} \newglossaryentry{g}{description={a, b = c}, name = {\gamma}}"
    r"\newglossaryentry{h}{text={h},name={k}} \[ \gls{g} \le \gls*{h}[^2] \]": ["gamma <= h**2"],
    r"\usepackage{relsize,nccmath} \[ \mathlarger{\sum}_{i=1}^n \mfrac{i}{2} \le c \]": [
        "Sum(i/2, (i, 1, n)) <= c",
    ],
    r"\[ a \le \dots \le b \]": ["a <= b", "a <= b"],
    r"\[ \sum_{t=1}^T \underbrace{t}_{\le T} \le T^2 \]": ["Sum(t, (t, 1, T)) <= T**2"],
}  # fmt: skip


@pytest.mark.parametrize(("source", "steps"), CHAINS.items())
def test_each_relation_sign_gets_its_two_sides(source, steps):
    assert [each.reads for each in listed(read(source))] == steps


@pytest.mark.parametrize(
    "source",
    [
        r"\begin{gather} a \le b \\ -a \le b \end{gather}",
        r"\begin{align} a &\le b \\ &\quad (c+d) \end{align}",
        r"\[ n \le 1,000 \]",
        r"\[ a \le b \quad c \]",
        r"\[ \le c \]",
        r"\[ a \le b.c \]",
        r"\[ a \le 2 . 5^n \]",
        r"\usepackage{glossaries} \[ a \le \gls{undefined} + 1 \]",
        r"\[ x + 1 \leqa x \]",
        r"\begin{alignat}{2} x &\le 2 && x^9 \end{alignat}",
        r"\[ x \le 2 \text{ by A } - 3 \]",
        r"\[ \mbox{so $x \ge 2$} \]",
        r"\begin{mymath} x = 2 \end{mymath}",
        r"\beq x \le 2 \eeq",
        r"\[ a \le \frac{b}{c \]",
        r"\begin{align} a \le b",
    ],
)
def test_half_a_side_is_never_checked(source):
    *unread, last = read(source + "\n\n" + r"\[ y \le z \]").steps
    assert {each.verdict for each in unread} == {"unread"}
    assert last.reads == "y <= z"


def test_a_step_is_on_the_line_of_its_relation_sign():
    source = "\\def\\is{\\le}\\def\\al#1{\\begin{align}#1\\end{align}}\n\\al{a\n\\is b\n\n= c}"
    assert [each.place.line for each in read(source).steps] == [3, 5]
