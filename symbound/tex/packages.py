"""What LaTeX and common packages define, as far as it bears on what a paper says."""

from __future__ import annotations

from symbound.tex.vocabulary import words

LATEX = r"""
    \def\@empty{} \def\empty{} \def\space{ } \def\xspace{ }
    \let\bgroup={ \let\egroup=} \let\sp=^ \let\sb=_
    \def\makeatletter{} \def\makeatother{} \def\ignorespaces{}
    \long\def\@gobble#1{} \long\def\@gobbletwo#1#2{} \long\def\@firstofone#1{#1}
    \long\def\@firstoftwo#1#2{#1} \long\def\@secondoftwo#1#2{#2}
    \def\@nameuse#1{\csname#1\endcsname} \def\csuse#1{\ifcsdef{#1}{\csname#1\endcsname}{}}
    \def\expandonce#1{\unexpanded\expandafter{#1}} \let\@xp\expandafter \let\@nx\noexpand
    \def\@testopt#1#2{\@ifnextchar[{#1}{#1[{#2}]}} \newcount\count@ \newcount\@tempcnta
    \def\loop#1\repeat{\def\iterate{#1\relax\expandafter\iterate\fi}\iterate} \let\repeat\fi
    \def\whiledo#1#2{\ifthenelse{#1}{#2\whiledo{#1}{#2}}{}}
    \def\mathpalette#1#2{#1\displaystyle{#2}} \def\robustify#1{} \def\MakeRobust#1{} \def\show#1{}
    \def\texorpdfstring#1#2{#1} \def\pdfstringdefDisableCommands#1{} \def\hypersetup#1{}
    \def\index#1{} \def\typeout#1{} \def\message#1{} \def\addto#1#2{} \def\tikzset#1{}
    \def\zap@space#1 #2{#1\ifx#2\@empty\else\expandafter\zap@space\fi#2}
    \def\hyperlink#1#2{#2} \def\hypertarget#1#2{#2} \newcommand\nomenclature[3][]{}
    \def\lstset#1{} \def\pgfplotsset#1{} \newcommand\hyperref[2][]{#2}
"""

# The expander does what these do, so a project's copy of one is left unread.
BUILT_IN = words(
    "amsmath amssymb amsfonts amsthm mathtools ifthen xifthen etoolbox xparse xargs xspace ifpdf "
    "iftex ifxetex ifluatex import subfiles standalone environ comment verbatim thm-restate "
    "thmtools todonotes changes fixme pgffor"
)
_PHYSICS = r"""
    \def\physics@pair#1#2#3{\DeclareDocumentCommand#1{l m}{\left#2##2\right#3}}
    \physics@pair\pqty() \physics@pair\bqty[] \physics@pair\Bqty\{\} \physics@pair\vqty||
    \physics@pair\abs\lvert\rvert \let\absolutevalue\abs \physics@pair\norm\lVert\rVert
    \physics@pair\bra\langle| \physics@pair\ket|\rangle
    \DeclareDocumentCommand\qty{t\big t\Big t\bigg t\Bigg g o d() d||}{%
        \IfValueT{#5}{\left\{#5\right\}}\IfValueT{#6}{\left[#6\right]}%
        \IfValueT{#7}{\left(#7\right)}\IfValueT{#8}{\left|#8\right|}}
    \let\quantity\qty
    \DeclareDocumentCommand\order{l m}{\mathcal{O}\left(#2\right)}
    \DeclareDocumentCommand\vb{s m}{\mathbf{#2}} \DeclareDocumentCommand\va{s m}{\vec{\mathbf{#2}}}
    \DeclareDocumentCommand\vu{s m}{\hat{\mathbf{#2}}} \def\vdot{\cdot} \def\grad{\nabla}
    \def\div{\nabla\cdot}
    \DeclareDocumentCommand\dd{o g}{\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}}
    \def\physics@derivative#1#2{\DeclareDocumentCommand#1{s o m g g}{\IfValueTF{##5}%
        {\frac{#2^2##3}{#2##4#2##5}}%
        {\frac{#2\IfValueT{##2}{^{##2}}\IfValueT{##4}{##3}}%
              {#2\IfValueTF{##4}{##4}{##3}\IfValueT{##2}{^{##2}}}}}}
    \physics@derivative\dv{\mathrm{d}} \physics@derivative\pdv\partial
    \let\derivative\dv \let\partialderivative\pdv
    \DeclareDocumentCommand\braket{s m g}{\left\langle#2\middle|\IfValueTF{#3}{#3}{#2}\right\rangle}
    \let\ip\braket \let\innerproduct\braket
    \DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{Tr} \DeclareMathOperator\rank{rank}
    \DeclareMathOperator\erf{erf} \let\trace\tr \let\Trace\Tr
    \DeclareDocumentCommand\expval{s s m g}{\left\langle
        \IfValueTF{#4}{#4\middle|#3\middle|#4}{#3}\right\rangle} \let\ev\expval
    \DeclareDocumentCommand\qq{s m}{\quad\text{#2}\quad} \def\qc{,\quad} \def\qand{\qq{and}}
    \def\qfor{\qq{for}} \def\qif{\qq{if}} \def\flatfrac#1#2{#1/#2}
"""
# With these, \sin[2](x) is the square of the sine, and \exp{x} shows its braces.
_PHYSICS_FUNCTIONS = r"""
    \def\physics@function#1#2{\let#2#1\DeclareDocumentCommand#1{o}{%
        \IfValueTF{##1}{\@ifnextchar({#2^{##1}}{#2\left[##1\right]}}{#2}}}
    \physics@function\sin\sine \physics@function\cos\cosine \physics@function\tan\tangent
    \physics@function\sinh\hypsine \physics@function\cosh\hypcosine
    \physics@function\tanh\hyptangent \physics@function\log\logarithm
    \physics@function\ln\naturallogarithm
    \def\physics@operator#1#2{\let#2#1\DeclareDocumentCommand#1{g}{%
        #2\IfValueT{##1}{\left\{##1\right\}}}}
    \physics@operator\exp\exponential \physics@operator\det\determinant
    \physics@operator\Pr\Probability \physics@operator\tr\trace \physics@operator\Tr\Trace
"""
_OPTIONAL = r"""
    \providecommand\UseOption{} \edef\opt@chosen{OPTIONS,\UseOption} \newif\ifopt@shown
    \def\opt#1{\opt@shownfalse\@for\opt@one:=#1\do{\@for\opt@other:=\opt@chosen\do{%
        \ifx\opt@one\opt@other\opt@showntrue\fi}}%
        \ifopt@shown\expandafter\@firstofone\else\expandafter\@gobble\fi}
"""
_CHANGES = r"""
    \newcommand\added[2][]{#2} \newcommand\deleted[2][]{} \newcommand\replaced[3][]{#2}
    \newcommand\highlight[2][]{#2} \providecommand\comment[2][]{}
"""
# An entry that was never defined stays an unknown command.
_GLOSSARIES = r"""
    \def\entry@field#1=#2=#3\@nil{%
        \expandafter\gdef\csname entry@\entry@key @\zap@space#1 \@empty\endcsname{#2}}
    \def\newglossaryentry#1#2{\def\entry@key{#1}%
        \@for\entry@other:=text,symbol,long\do{%
            \expandafter\entry@field\entry@other={\csname entry@#1@name\endcsname}=\@nil}%
        \@for\entry@pair:=#2\do{\expandafter\entry@field\entry@pair==\@nil}}
    \newcommand\newacronym[4][]{\newglossaryentry{#2}{name={#3},long={#4}}}
    \let\newabbreviation\newacronym \newcommand\loadglsentries[2][]{\input{#2}}
    \newcommand\glsxtrnewsymbol[3][]{\newglossaryentry{#2}{name={#3}}}
    \def\entry@shown#1#2{\ifcsdef{entry@#1@#2}{\csname entry@#1@#2\endcsname}{\undefinedentry}}
    \def\entry@command#1#2{\DeclareDocumentCommand#1{s t+ o m !O{}}{\entry@shown{##4}{#2}##5}}
    \entry@command\gls{text} \let\Gls\gls \let\glspl\gls \let\Glspl\gls \let\glstext\gls
    \let\acrshort\gls \let\glsxtrshort\gls \entry@command\glssymbol{symbol}
    \entry@command\acrlong{long} \let\glsxtrlong\acrlong \let\acrfull\acrlong
    \DeclareDocumentCommand\glslink{s t+ o m m}{#5} \let\glsdisp\glslink \newcommand\glsadd[2][]{}
"""
_PACKAGES = {
    **dict.fromkeys(("glossaries", "glossaries-extra"), _GLOSSARIES),
    "acronym": r"\DeclareDocumentCommand\ac{s m}{\textup{#2}} \let\acs\ac \let\acp\ac \let\Ac\ac",
    "breqn": r"""
        \def\hiderel#1{#1}
        \DeclareDocumentCommand\condition{s O{,} m}{#2\quad\IfBooleanTF{#1}{#3}{\text{#3}}}
    """,
    "stackengine": r"""
        \def\ensurestackMath#1{#1} \def\stackMath{}
        \newcommand\stackon[3][]{\overset{#3}{#2}} \newcommand\stackunder[3][]{\underset{#3}{#2}}
    """,
    "nccmath": r"\def\mfrac{\frac} \def\mbinom{\binom} \def\medmath#1{#1} \def\medop#1{#1}",
    "relsize": r"\def\mathlarger#1{#1} \def\mathsmaller#1{#1}",
    "centernot": r"\def\centernot{\not}",
    "esvect": r"\def\vv{\vec}",
    "bigints": r"\def\bigint{\int} \let\bigints\bigint \let\bigintss\bigint \let\bigintsss\bigint",
    "extarrows": r"\newcommand\xlongequal[2][]{\overset{#2}{=}} \def\xlongrightarrow{\xrightarrow}",
    "annotate-equations": r"\newcommand\eqnmark[3][]{#3} \let\eqnmarkbox\eqnmark",
    **dict.fromkeys(
        ("diffcoeff", "esdiff"),
        r"""
        \def\diff@with#1#2{\DeclareDocumentCommand#1{s o m m}{%
            \IfBooleanTF{##1}{\frac{#2\IfValueT{##2}{^{##2}}}{#2##4\IfValueT{##2}{^{##2}}}##3}%
                {\frac{#2\IfValueT{##2}{^{##2}}##3}{#2##4\IfValueT{##2}{^{##2}}}}}}
        \diff@with\diff{\mathrm{d}} \diff@with\diffp\partial
        """,
    ),
    "commath": r"""
        \def\commath@pair#1#2#3{\DeclareDocumentCommand#1{o m}{\left#2##2\right#3}}
        \commath@pair\abs\lvert\rvert \commath@pair\envert\lvert\rvert
        \commath@pair\norm\lVert\rVert \commath@pair\enVert\lVert\rVert
        \commath@pair\del() \commath@pair\sbr[] \commath@pair\cbr\{\} \commath@pair\set\{\}
        \commath@pair\intoo() \commath@pair\intcc[] \commath@pair\intoc(] \commath@pair\intco[)
        \def\dif{\mathrm{d}}
        \def\commath@derivative#1#2{\DeclareDocumentCommand#1{o m m}{%
            \frac{#2\IfValueT{##1}{^{##1}}##2}{#2##3\IfValueT{##1}{^{##1}}}}}
        \commath@derivative\od{\mathrm{d}} \commath@derivative\pd\partial
        \let\dod\od \let\tod\od \let\dpd\pd \let\tpd\pd
    """,
    "braket": r"""
        \def\bra#1{\left\langle#1\right|} \def\ket#1{\left|#1\right\rangle}
        \def\braket#1{\left\langle#1\right\rangle} \def\set#1{\left\{#1\right\}}
        \let\Bra\bra \let\Ket\ket \let\Braket\braket \let\Set\set
    """,
    "mleftright": r"\let\mleft\left \let\mright\right \def\mleftright{}",
    "todonotes": r"\newcommand\todo[2][]{} \newcommand\missingfigure[2][]{}",
    "fixme": r"""
        \newcommand\fxnote[2][]{} \let\fxwarning\fxnote \let\fxerror\fxnote \let\fxfatal\fxnote
    """,
    "changes": _CHANGES,
    "comment": r"\excludecomment{comment}",
    "verbatim": r"\excludecomment{comment}",
}


def definitions_of(package: str, options: list[str]) -> str:
    """LaTeX that defines what the package does; empty if nothing of it matters."""
    if package == "physics":
        return _PHYSICS if "notrig" in options else _PHYSICS + _PHYSICS_FUNCTIONS
    if package == "optional":
        return _OPTIONAL.replace("OPTIONS", ",".join(options))
    return _PACKAGES.get(package, "")
