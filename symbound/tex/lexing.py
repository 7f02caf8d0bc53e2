"""A file's text as the tokens that TeX reads: blanks are merged, and comments are gone."""

from __future__ import annotations

import re
from functools import partial
from itertools import count

from symbound.tex.tokens import Token
from symbound.tex.vocabulary import DISPLAYS

# The comments that are kept are tokens that start with "%".
DIRECTIVE = re.compile(r"%+\s*symbound\s*:", re.IGNORECASE)
HIDDEN_DISPLAY = "%"
VERBATIM = "\\unknown{verbatim text is not read}"

_NAMES = "|".join(sorted(DISPLAYS))
_OPENS_DISPLAY = re.compile(
    rf"(?P<display> \\\[ | \$\$ | \\begin\s*\{{(?:{_NAMES})\*?\}} ) | \$[^$]+\$ | \\.", re.VERBOSE
)
_TOKEN = re.compile(
    r"""
      (?P<characters> [^\\%\s]+ (?: [ ][^\\%\s]+ )* )
    | (?P<blank> \s+ )
    | (?P<comment> %[^\n]* )
    | (?P<verbatim>
          \\begin[ ]*\{(?P<name>[BL]?[Vv]erbatim\*?|lstlisting|minted|filecontents\*?|alltt
              |py(?:code|block|console|verbatim)|sage(?:block|silent)|luacode\*?|asy)\}
          .*? (?: \\end[ ]*\{(?P=name)\} | \Z )
        | \\(?:verb\*?|lstinline) (?P<bar>[^\sA-Za-z@{\[}\\]) [^\n]{0,500}? (?P=bar)
        | \\(?:url|href|lstinline|nolinkurl) \{ (?!\#[1-9]\}) [^{}\n]{0,2000} \}
      )
    | (?P<word> \\[A-Za-z@]+ )
    | (?P<space> \\(?=\s|\Z) )
    | (?P<symbol> \\. )
    """,
    re.VERBOSE | re.DOTALL,
)
_as_token = partial(tuple.__new__, Token)


def lex(text: str, start: int = 0) -> list[Token]:
    tokens: list[Token] = []
    previous: str | None = "comment"
    for match in _TOKEN.finditer(text):
        kind, position = match.lastgroup, start + match.start()
        if kind == "characters":  # in one go, since these are most of a paper
            tokens += map(_as_token, zip(match[0], count(position)))
        elif kind in ("word", "symbol"):
            tokens.append(Token(match[0], position))
        elif kind == "blank":
            if match[0].count("\n") > 1:
                tokens.append(Token("\\par", position))
            elif previous not in ("word", "space", "comment"):
                tokens.append(Token(" ", position))
        elif kind == "space":
            tokens.append(Token("\\ ", position))
        elif kind == "verbatim":
            tokens.append(Token(VERBATIM, position))
        elif DIRECTIVE.match(match[0]):
            tokens.append(Token(match[0], position))
        elif opens_display(match[0]):
            tokens.append(Token(HIDDEN_DISPLAY, position))
        elif "\\" in match[0] and tokens and tokens[-1].text[0] == "%":
            tokens.append(Token(match[0], position))  # one of its macros may open a display
        previous = kind
    return tokens


def spelled(text: str, position: int) -> list[Token]:
    """Tokens that are in no file, all at one position."""
    return [Token(each.text, position) for each in lex(text)]


def opens_display(text: str) -> bool:
    return any(match["display"] for match in _OPENS_DISPLAY.finditer(text))
