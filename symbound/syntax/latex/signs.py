"""The commands of mathematical LaTeX, by what they mean to a reader."""

from __future__ import annotations

import unicodedata


def commands(names: str) -> tuple[str, ...]:
    return tuple(f"\\{name}" for name in names.split())


def _meaning(value: str, names: str, characters: str = "") -> dict[str, str]:
    return dict.fromkeys((*commands(names), *characters), value)


_LOWER = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "tau upsilon phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
GREEK = {
    name: unicodedata.lookup(
        f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name.replace('mbd', 'md')}"
    )
    for name in f"{_LOWER} {_UPPER}".split()
}
# One letter in two shapes. A paper may use them for two things, and a single claim may not.
VARIANTS = {f"\\var{name}": name for name in ("epsilon", "phi", "theta", "rho", "kappa", "sigma")}
LETTERS = {
    **{f"\\{name}": name for name in (*GREEK, "ell", "varpi", "hbar", "aleph", "imath", "jmath")},
    **{f"\\var{name}": name for name in _UPPER.split()},
    **{character: name for name, character in GREEK.items()},
    **{f"\\up{name}": name for name in _LOWER.split()},
    **{command: command[1:] for command in VARIANTS},
    "ε": "varepsilon",
    "ϵ": "epsilon",
    "φ": "varphi",
    "ϕ": "phi",
    "ℓ": "ell",
    "µ": "mu",
}

ACCENTS = {
    **_meaning("hat", "hat widehat"),
    **_meaning("tilde", "tilde widetilde"),
    **_meaning("bar", "bar overline widebar"),
    **_meaning("check", "check widecheck"),
    **_meaning("underline", "underline underbar"),
    **{f"\\{name}": name for name in ("dot", "ddot", "breve", "vec", "acute", "grave", "mathring")},
    **_meaning("vec", "Vec overrightarrow"),
    **_meaning("hat", "Hat"),
    **_meaning("tilde", "Tilde"),
    **_meaning("bar", "Bar"),
}
FONTS = {
    **_meaning("cal", "mathcal"),
    **_meaning("scr", "mathscr"),
    **_meaning("frak", "mathfrak frak"),
    **_meaning("bb", "mathbb mathbbm mathbbmss mathds Bbb mathbbold vmathbb symbb"),
    **_meaning("bf", "mathbf boldsymbol bm pmb mathbold bold symbf mathbfit"),
    **_meaning("sf", "mathsf"),
    **_meaning("tt", "mathtt"),
    **_meaning("rm", "mathrm operatorname mathup"),
    **_meaning("", "mathit mathnormal"),
}
FONT_SWITCHES = {f"\\{name}": f"\\math{name}" for name in ("cal", "bf", "rm", "sf", "tt", "it")}
SUPERSCRIPT_MARKS = {"*": "star", "\\star": "star", "\\prime": "prime", "\\dagger": "dagger"}
REFERENCES = commands("ref eqref cref Cref autoref vref labelcref")
TEXT = commands(
    "text textrm textnormal textup textit textbf textsf texttt textsc textsl mbox hbox emph"
)

FUNCTIONS = {
    **_meaning("log", "log ln lg"),
    **{f"\\{name}": name for name in ("exp", "cosh", "sinh", "tanh", "sin", "cos", "tan", "det")},
    **{f"\\arc{name}": f"a{name}" for name in ("sin", "cos", "tan")},
    "\\sqrt": "sqrt",  # only as a word, in sqrt(x)
}
# LaTeX's other operator names, which are read as words.
OPERATOR_NAMES = commands("cot sec csc coth dim deg gcd ker hom Re Im angle")
# These bind the letters beneath them, and reach over what follows.
BINDERS = {
    "\\sum": "Sum",
    "\\prod": "Product",
    "\\bigcup": "Union",
    "\\bigcap": "Intersection",
    **_meaning("Integral", "int iint iiint oint intop smallint"),
    **_meaning("gathered", "bigoplus bigotimes bigodot bigsqcup biguplus coprod"),
    **{f"\\{name}": name for name in ("max", "min", "sup", "inf", "argmax", "argmin")},
    **{f"\\{name}": name for name in ("lim", "limsup", "liminf")},
}
LARGE_WITH_A_RANGE = {"\\cup": "\\bigcup", "\\cap": "\\bigcap", "Sigma": "\\sum", "Pi": "\\prod"}
NAMED = frozenset((*FUNCTIONS, *BINDERS, "\\Pr", "\\arg"))
# Signs between two operands, which bind as a product does.
PRODUCTS = {"\\odot": "hadamard", "\\otimes": "kronecker", "\\circ": "compose"}
OTHER_PRODUCTS = commands(
    "oplus ominus oslash bullet star diamond bmod boxtimes triangle bigtriangleup boxplus boxminus "
    "boxdot circledast circledcirc ltimes rtimes sqcap amalg wr vartriangle"
)
SET_OPERATIONS = {"\\cup": "union", "\\cap": "intersection", "\\setminus": "without"}
# These print a mark of their own, so they may be part of notation that is not understood.
MARKS = commands(
    "top bot perp dagger ddagger sharp flat natural partial nabla infty emptyset pm mp mid "
    "parallel "
    "dots vdots ddots cdot times wedge vee neg forall exists prime square Box vrule # % & _ "
    "uparrow downarrow leftrightarrow bigvee bigwedge not bigstar clubsuit diamondsuit heartsuit "
    "spadesuit checkmark lozenge blacklozenge blacksquare blacktriangle triangledown complement "
    "restriction upharpoonright wp Diamond bigcirc nmid nexists"
)

RELATIONS = {
    "<": "<",
    ">": ">",
    "=": "==",
    "\\le": "<=",
    "\\ge": ">=",
    "\\ne": "!=",
    "\\lesssim": "<~",
    "\\gtrsim": ">~",
    "\\in": "in",
    "\\subseteq": "subset",
    "\\subset": "subset",
    "\\preceq": "preceq",
    "\\prec": "prec",
    "\\sim": "distributed",
    "\\to": "tends",
}
REVERSED = {
    "\\ni": "\\in",
    "\\supseteq": "\\subseteq",
    "\\supset": "\\subset",
    "\\succeq": "\\preceq",
    "\\succ": "\\prec",
}
NEGATED = {
    "\\notin": "\\in",
    "\\nleq": "\\le",
    "\\ngeq": "\\ge",
    "\\nless": "<",
    "\\ngtr": ">",
    "\\nsubseteq": "\\subseteq",
}
DEFINING = (":=", "=:")
# Each paper gives these its own meaning, or none that is exact.
OTHER_RELATIONS = commands(
    "approx simeq asymp propto ll gg equiv cong lessapprox gtrapprox lessgtr gtrless doteq "
    "approxeq "
    "subsetneq supsetneq sqsubseteq sqsupseteq gets rightsquigarrow nearrow searrow precsim "
    "succsim "
    "lll ggg nsim models vdash vDash backsim eqsim thickapprox precapprox succapprox ncong "
    "nprec nsucc npreceq nsucceq nsupseteq nrightarrow triangleleft triangleright "
    "trianglelefteq trianglerighteq hookrightarrow twoheadrightarrow rightharpoonup leadsto"
)
IMPLICATIONS = commands("implies iff impliedby")
ALL_RELATIONS = frozenset((*RELATIONS, *REVERSED, *NEGATED, *DEFINING, *OTHER_RELATIONS))
KNOWN = frozenset(
    (*NAMED, *PRODUCTS, *OTHER_PRODUCTS, *SET_OPERATIONS, *MARKS, *ALL_RELATIONS, *IMPLICATIONS)
) | {"\\mapsto"}

SYNONYMS = {
    **_meaning("\\le", "leq leqslant leqq", "≤⩽≦"),
    **_meaning("\\ge", "geq geqslant geqq", "≥⩾≧"),
    **_meaning("\\ne", "neq", "≠"),
    **_meaning("<", "lt lneq lneqq lvertneqq textless"),
    **_meaning(">", "gt gneq gneqq gvertneqq textgreater"),
    **_meaning("\\nleq", "nleqq nleqslant"),
    **_meaning("\\ngeq", "ngeqq ngeqslant"),
    **_meaning("\\subseteq", "subseteqq"),
    **_meaning("\\supseteq", "supseteqq"),
    **_meaning("\\subsetneq", "subsetneqq varsubsetneq"),
    **_meaning("\\ni", "owns"),
    **_meaning("\\nabla", "bigtriangledown"),
    **_meaning("\\operatorname", "operatornamewithlimits"),
    **_meaning("\\preceq", "preccurlyeq", "⪯≼"),
    **_meaning("\\succeq", "succcurlyeq", "⪰≽"),
    **_meaning("\\setminus", "backslash smallsetminus", "∖"),
    **_meaning("\\emptyset", "varnothing", "∅"),
    **_meaning("\\cup", "sqcup uplus", "∪"),
    **_meaning("\\neg", "lnot", "¬"),
    **_meaning("\\dagger", "dag", "†"),
    **_meaning("\\mapsto", "longmapsto", "↦"),
    **_meaning("\\limsup", "varlimsup"),
    **_meaning("\\liminf", "varliminf"),
    **_meaning("\\times", "", "×"),
    **_meaning("\\sim", "thicksim", "∼"),
    **_meaning(":=", "coloneqq coloneq colonequals Coloneqq eqdef triangleq defeq", "≔≜"),
    **_meaning("=:", "eqqcolon eqcolon"),
    **_meaning(":", "colon vcentcolon"),
    **_meaning("\\cdot", "cdotp centerdot", "·⋅"),
    **_meaning("*", "ast", "∗"),
    **_meaning("/", "div slash", "÷"),
    **_meaning("-", "", "−–"),
    **_meaning("\\dots", "ldots cdots dotsb dotsc dotsm dotso dotsi hdots", "…⋯"),
    **_meaning("\\wedge", "land", "∧"),
    **_meaning("\\vee", "lor", "∨"),
    **_meaning("\\leftrightarrow", "longleftrightarrow"),
    **_meaning("\\top", "intercal"),
    **_meaning("\\to", "rightarrow longrightarrow", "→"),
    **_meaning("\\gets", "leftarrow longleftarrow"),
    **_meaning("\\implies", "Rightarrow Longrightarrow therefore", "⇒"),
    **_meaning("\\iff", "Leftrightarrow Longleftrightarrow", "⇔"),
    **_meaning("\\impliedby", "Leftarrow Longleftarrow"),
    **_meaning("\\frac", "dfrac tfrac cfrac nicefrac sfrac"),
    **_meaning("\\binom", "dbinom tbinom"),
    **_meaning("\\overset", "stackrel"),
    **_meaning("\\\\", "cr"),
    **_meaning("|", "vert"),
    **_meaning("\\|", "Vert", "‖"),
    "\\lbrace": "\\{",
    "\\rbrace": "\\}",
    "\\lbrack": "[",
    "\\rbrack": "]",
    "\\lgroup": "(",
    "\\rgroup": ")",
    "\\lparen": "(",
    "\\rparen": ")",
    "≲": "\\lesssim",
    "≳": "\\gtrsim",
    "∞": "\\infty",
    "∩": "\\cap",
    "⊆": "\\subseteq",
    "⊂": "\\subset",
    "∉": "\\notin",
    "∃": "\\exists",
    "≈": "\\approx",
    "≪": "\\ll",
    "≫": "\\gg",
    "±": "\\pm",
    "∏": "\\prod",
    "∂": "\\partial",
    "∘": "\\circ",
    "⊤": "\\top",
    "′": "'",
    "√": "\\surd",
    "∣": "|",
    "∥": "\\|",
    "\\sp": "^",
    "\\sb": "_",
    "∈": "\\in",
    "∀": "\\forall",
    "∑": "\\sum",
    "∫": "\\int",
    "∇": "\\nabla",
    "’": "'",
    "⌈": "\\lceil",
    "⌉": "\\rceil",
    "⌊": "\\lfloor",
    "⌋": "\\rfloor",
    "⟨": "\\langle",
    "⟩": "\\rangle",
}

BRACKETS = {
    "(": ")",
    "[": "]",
    "\\{": "\\}",
    "\\llbracket": "\\rrbracket",
    **{f"\\l{name}": f"\\r{name}" for name in ("vert", "Vert", "ceil", "floor", "angle")},
}
ABS, NORM = "\\lvert", "\\lVert"
_SIZES = ("big", "Big", "bigg", "Bigg")
OPENING_SIZES = ("\\left", "\\mleft", *(f"\\{size}l" for size in _SIZES))
CLOSING_SIZES = ("\\right", "\\mright", *(f"\\{size}r" for size in _SIZES))

THIN_SPACES = (
    "~",
    "\\ ",
    "\\\n",
    *commands(", ; : > thinspace medspace thickspace enspace enskip space"),
)
WIDE_SPACES = commands("quad qquad hfill")
INVISIBLE = frozenset(
    (
        *commands(
            "! / displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber "
            "notag qedhere qed allowbreak nobreak relax middle mathstrut strut negthinspace "
            "negmedspace negthickspace xspace protect small footnotesize scriptsize normalsize "
            "tiny large Large boldmath unboldmath noindent centering ignorespaces "
            "IEEEnonumber IEEEyesnumber IEEEyessubnumber IEEEnosubnumber IEEEQEDhere nopagebreak "
            "allowdisplaybreaks hline hfil null ensuremath leavevmode unskip medskip smallskip "
            "bigskip newline linebreak adjustlimits pagebreak footnotemark"
        ),
        *(f"\\{size}{middle}" for size in _SIZES for middle in ("", "m")),
    )
)
INVISIBLE_WITH_ARGUMENT = commands(
    "phantom hphantom vphantom color vspace noalign footnote index marginpar stepcounter "
    "refstepcounter leftroot uproot raisetag tikzmark"
)
TRANSPARENT = commands(
    "boxed fbox mathop mathrel mathbin mathord mathinner mathopen mathclose smash mathclap "
    "mathllap mathrlap llap rlap lefteqn substack cancel bcancel xcancel mathpunct cramped "
    "smashoperator Aboxed"
)
# These show their last argument, after so many others.
DRESSINGS = {
    **dict.fromkeys(TRANSPARENT, 0),
    **dict.fromkeys(
        commands("textcolor mathcolor colorbox scalebox adjustbox raisebox cancelto"), 1
    ),
    **dict.fromkeys(commands("resizebox IEEEeqnarraymulticol"), 2),
}

# Single words that join formulas, and so name nothing.
CONNECTIVES = frozenset(
    {"and", "or", "if", "iff", "for", "where", "when", "whenever", "with", "then", "so", "hence"}
    | {"thus", "since", "because", "by", "as", "otherwise", "else", "provided", "implies"}
)
# Names that authors type without a command.
BARE_WORDS = frozenset({"err", "opt", "OPT", "Var", "var", "Cov", "Reg", "Rad", "Vol", "gap"})
# Words that apply to what follows them, with or without a bracket.
OPERATOR_WORDS = frozenset(
    {"tr", "Tr", "trace", "rank", "Var", "var", "Cov", "Ent", "diam", "vol", "Vol", "card"}
    | {"sign", "sgn", "erf", "erfc", "logit", "arccosh", "arcsinh", "arctanh", "artanh", "sech"}
    | {"polylog", "poly", "diag", "VCdim", "Pdim", "Ldim", "Lip", "Re", "Im"}
)
BARE_FUNCTIONS = frozenset({"KL", "TV", "VC", "tr", "Tr", "Pr", "sup", "inf", "det", "dim"})
# Typed without their backslash, these are still meant as functions if an operand follows.
UNMARKED_FUNCTIONS = ("sinh", "cosh", "tanh", "ln", "log", "exp", "sin", "cos", "tan", "max", "min")
