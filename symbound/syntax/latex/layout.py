"""Tokens to nodes. What is wrong becomes a node too, so that it spoils only its own formula."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbound.syntax.latex import signs
from symbound.syntax.latex.decorations import annotated, braced, decorated, is_reference, word
from symbound.syntax.latex.fences import paired
from symbound.syntax.latex.nodes import Gap, Kind, Node, split
from symbound.syntax.latex.spelling import is_word, raise_low_dots, skip_spacing, standardized
from symbound.syntax.limits import MAX_DEPTH, TOO_DEEP
from symbound.tex.tokens import Stream, Token, Unreadable, written

_INFIX = {"\\over": "\\frac", "\\choose": "\\binom"}
_ROW_ENVIRONMENTS = ("aligned", "split", "gathered", "multlined", "alignedat", "subarray")
_DELIMITERS = {
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "Bmatrix": ("\\{", "\\}"),
    "vmatrix": (signs.ABS, "\\rvert"),
    "Vmatrix": (signs.NORM, "\\rVert"),
}
_TABLES = ("cases", "dcases", "rcases", "matrix", "smallmatrix", "array", *_DELIMITERS)
_POWER_OF_TEN = re.compile(r"(?:[eE]|\\(?:mathrm|text|texttt)\{[eE]\})\{?[-+]?\}?\d")
_WITH_ARGUMENTS = {"\\frac", "\\binom", "\\sqrt", *signs.ACCENTS, *signs.FONTS, *signs.TEXT}
_NUMBER = re.compile(r"\d{1,3}(?:(?:\{,\}|\\,)\d{3})+(?:\.\d+)?(?!\d)|\d*\.\d+|\d+", re.ASCII)
_ABBREVIATION = re.compile(r"(?:w\.h\.p|w\.p|a\.s|a\.e|s\.t|i\.e|o\.w)\b\.?")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)*")
_ARG = re.compile(r"arg m(?:in|ax)")
_TEXT_SPACE = re.compile(r"\\hspace\*?\{[^{}]*\}")
_NUMBER_TOKENS = frozenset((*"0123456789.{,}", "\\,"))


def lay_out(tokens: Sequence[Token], *, typed: bool = False) -> list[Node]:
    return _Layout(standardized(tokens, typed=typed), typed, 0).nodes()


class _Layout:
    def __init__(self, tokens: Sequence[Token], typed: bool, depth: int) -> None:
        if depth > MAX_DEPTH and tokens:
            raise Unreadable(TOO_DEEP, tokens[0].position)
        self.stream, self.typed, self.depth = Stream(tokens), typed, depth
        self.found: list[Node] = []
        self.gap = Gap.NONE

    def inner(self, tokens: Sequence[Token]) -> list[Node]:
        return _Layout(tokens, self.typed, self.depth + 1).nodes()

    def nodes(self) -> list[Node]:
        while self.stream:
            self.read(self.stream.pop())
        for place, node in enumerate(self.found):
            if node.sign in _INFIX:
                parts = (paired(self.found[:place]), paired(self.found[place + 1 :]))
                return [Node("command", _INFIX[node.sign], node.position, parts)]
        nodes = paired(self.found)
        raise_low_dots(nodes)
        return nodes

    def add(self, *nodes: Node) -> None:
        for node in nodes:
            node.gap, self.gap = max(node.gap, self.gap), Gap.NONE
            self.found.append(node)

    def add_braced(self, inside: list[Node], position: int) -> None:
        before = self.found[-1] if self.found else None
        self.add(*braced(inside, position, before, typed=self.typed))

    def read(self, token: Token) -> None:
        text, position = token
        if text.isspace() or text in signs.INVISIBLE or text == "$":
            return
        if text.isascii() and text.isalpha():
            self.letters(token)
        elif text in signs.LETTERS:
            self.add(Node("symbol", signs.LETTERS[text], position))
        elif text in signs.OPERATOR_NAMES:
            self.add(Node("symbol", text[1:], position, is_operator=True))
        elif text == "." and self.stream.peek() == self.stream.peek(1) == ".":
            while self.stream.peek() == ".":
                self.stream.pop()
            self.add(Node("sign", "\\dots", position))
        elif text in "0123456789" or (text == "." and self.stream.peek().isdigit()):
            self.number(token)
        elif text in ("^", "_"):
            self.script(token, self.argument(token))
        elif text == "'":
            self.script(Token("^", position), [Node("sign", "\\prime", position)])
        elif text == "{":
            self.add_braced(self.inner(self.stream.until("}")), position)
        elif text in signs.FONT_SWITCHES and self.depth:  # it lasts to the end of its braces
            self.add(*self.styled(signs.FONT_SWITCHES[text], self.stream.until(""), position))
        elif (gap := skip_spacing(token, self.stream)) is not None:
            self.gap = max(self.gap, gap)
        elif not (self.prose(token) or self.structure(token)):
            self.add(Node("sign", text, position))

    def letters(self, first: Token) -> None:
        ahead = first.text + "".join(self.stream.peek(n) for n in range(6))
        if dotted := _ABBREVIATION.match(ahead):
            for _ in dotted[0][1:]:
                self.stream.pop()
            self.add(Node("text", dotted[0], first.position))
            return
        run = [first]
        while self.stream.peek().isascii() and self.stream.peek().isalpha():
            run.append(self.stream.pop())
        text, is_called = written(run), self.stream.peek() in ("(", "[")
        function = next((each for each in signs.UNMARKED_FUNCTIONS if text.startswith(each)), "")
        if function and len(text) == len(function) + 1:  # as in lnx
            self.add(word(function, first.position), Node("symbol", *run[-1]))
        elif text == "ln" and not self.is_before_operand():
            self.add(*(Node("symbol", *each) for each in run))
        elif len(run) > 1 and is_word(text, before_bracket=is_called, typed=self.typed):
            self.add(word(text, first.position))
        else:
            self.add(*(Node("symbol", *each) for each in run))

    def is_before_operand(self) -> bool:
        ahead = (self.stream.peek(n) for n in range(4))
        text = next((each for each in ahead if not each.isspace()), "")
        return bool(text) and text not in (*"+-/,.)]}^_&", "\\cdot", *signs.ALL_RELATIONS)

    def number(self, first: Token) -> None:
        run = [first]
        while self.stream.peek() in _NUMBER_TOKENS:
            run.append(self.stream.pop())
        match = _NUMBER.match(written(run))
        digits = match[0] if match else first.text
        self.stream.push(run[len(digits.replace("\\,", ",")) :])
        ahead = "".join(self.stream.peek(n) for n in range(8))
        if power := _POWER_OF_TEN.match(ahead):
            message = f"{digits}{power[0]} could be a power of ten: write \\cdot 10^{{...}}"
            self.add(Node("fault", message, first.position))
        if "." in digits and ahead.lstrip().startswith(("...", "\\dots")):
            self.add(Node("fault", f"digits of {digits} are left out", first.position))
        self.add(Node("number", re.sub(r"[^\d.]", "", digits), first.position))

    def argument(self, command: Token, *, is_last: bool = True) -> list[Node]:
        """Without braces TeX takes one token, which is seldom meant if a digit follows a digit."""
        self.stream.skip_spaces()
        if self.stream.peek() == "\\mkern":  # with breqn, a macro that begins so is one argument
            skip_spacing(self.stream.pop(), self.stream)
        first = self.stream.peek()
        if first in _WITH_ARGUMENTS and self.depth < MAX_DEPTH:
            alone = _Layout((), self.typed, self.depth + 1)
            alone.stream = self.stream
            alone.read(self.stream.pop())
            return alone.found
        tokens = self.stream.argument()
        if not self.typed and first:  # a paper is read as it is printed
            return self.inner(tokens)
        second, ends_with_digit = self.stream.peek(), is_last and first.isdigit()
        if ends_with_digit and second.isdigit():
            both = f"{command.text}{{{first}{second}}} or {command.text}{{{first}}} \\cdot {second}"
            return [Node("fault", f"this could be {both}: add braces", command.position)]
        if ends_with_digit and second == "." and self.stream.peek(1).isdigit():
            return [Node("fault", "put braces around the whole decimal", command.position)]
        if not first or first in signs.BRACKETS or (first == "-" and self.stream.peek().isalnum()):
            return [Node("fault", f"{command.text} needs braces after it", command.position)]
        return self.inner(tokens)

    def script(self, sign: Token, script: list[Node]) -> None:
        if not self.found:
            if self.depth and sign.text == "^":  # x^{'} and x^{^*} print the mark all the same
                self.add(*script)
            else:
                self.add(Node("fault", f"nothing comes before {sign.text}", sign.position))
            return
        base = self.found[-1]
        if base.sign in signs.RELATIONS and is_reference(script):
            self.add(Node("note", "", sign.position, (script,)))
            return
        if base.kind == "symbol" and sign.text == "^":
            while script and script[0].sign in signs.SUPERSCRIPT_MARKS:
                base.marks += (signs.SUPERSCRIPT_MARKS[script.pop(0).sign],)
        if not script:
            return
        if (base.sup if sign.text == "^" else base.sub) is not None:
            if not base.is_braced:
                self.add(Node("fault", f"a second {sign.text} needs braces", sign.position))
                return
            base = self.found[-1] = Node("group", "", base.position, ([base],), gap=base.gap)
        if sign.text == "^":
            base.sup = script
        else:
            base.sub = script
            _enlarge(base)

    def styled(self, command: str, tokens: list[Token], position: int) -> list[Node]:
        name = re.sub(r"\\[,;!]|\\(?=_)", "", written(tokens)).strip()
        name = re.sub(r"^(arg|lim)(?:\\?\s|~)+(?=m|sup|inf)", r"\1", name)
        font = signs.FONTS[command]
        script = next((n for n, each in enumerate(tokens) if each.text in ("_", "^")), 0)
        if script > 1 and font != "bf":  # the index of \mathrm{err_i} is no part of the word
            self.stream.push(tokens[script:])
            return self.styled(command, tokens[:script], position)
        if re.fullmatch(r"[A-Za-z](?:[A-Za-z0-9-]|(?<=\w\w)_)+", name) and name[1] != "-":
            if name in signs.CONNECTIVES:
                return [Node("text", name, position)]
            if font in ("", "rm", "sf", "tt", "bf") and not re.fullmatch("d[a-z]", name):
                named = word(name, position)
                named.is_operator = command == "\\operatorname"
                return [named]
        if font == "rm" and re.search(r"[A-Za-z]{2}(?:\\?\s|~|\.)|\w\.\w", name):
            return [Node("text", re.sub(r"\\\s|~", " ", name), position)]
        if font == "rm" and re.fullmatch("d[a-z]", name):
            return decorated(font, self.inner(tokens[:1]), position) + self.inner(tokens[1:])
        inside = decorated(font, self.inner(tokens), position)
        if len(inside) == 1:
            inside[0].is_operator = command == "\\operatorname"
        return inside

    def prose(self, token: Token) -> bool:
        text, position = token
        if text in signs.TEXT:
            tokens = self.stream.argument()
            tokens = [each for each in tokens if each.text not in signs.INVISIBLE]
            name = written(tokens)
            if _WORD.fullmatch(name.replace("{}", "")):
                tokens = [each for each in tokens if each.text not in ("{", "}")]
                name = written(tokens)
            if (_WORD.fullmatch(name) and name not in signs.CONNECTIVES) or _ARG.fullmatch(name):
                font = "\\mathbf" if text == "\\textbf" else "\\mathrm"
                self.add(*self.styled(font, tokens, position))
            elif re.fullmatch(r"\s*\$[^$]*\$[\s,.]*|[\d\s,.;]*[\d,.;]\s*", name):
                self.add(*self.inner(tokens))
            elif _TEXT_SPACE.fullmatch(name.strip()):
                self.gap = Gap.WIDE
            elif name.strip():
                self.add(self.words("text", tokens, position))
        elif text in signs.REFERENCES or text.startswith("\\cite"):
            self.stream.optional()
            self.add(Node("text", f"{text}{{{written(self.stream.argument())}}}", position))
        elif text in ("\\pmod", "\\mod"):
            self.add(Node("text", "mod", position, (self.argument(token),), gap=Gap.WIDE))
        elif text == "\\tag":
            self.stream.take("*")
            self.add(self.words("note", self.stream.argument(), position))
        elif text in ("\\eqno", "\\leqno"):
            self.add(self.words("note", self.stream.until(""), position))
        elif text in ("\\intertext", "\\shortintertext"):
            note = self.words("note", self.stream.argument(), position)
            self.add(Node("sign", "\\intertext", position, ([note],)))
        elif text == "\\label":
            self.add(Node("label", written(self.stream.argument()).strip(), position))
        else:
            return False
        return True

    def words(self, kind: Kind, tokens: list[Token], position: int) -> Node:
        stream, formulas = Stream(tokens), []
        while stream:
            if closer := {"$": "$", "\\(": "\\)"}.get(stream.pop().text):
                formulas.append(self.inner(stream.until(closer)))
        return Node(kind, " ".join(written(tokens).split()), position, tuple(formulas))

    def structure(self, token: Token) -> bool:
        (text, position), stream = token, self.stream
        if text in ("\\frac", "\\binom"):
            parts = (self.argument(token, is_last=False), self.argument(token))
            self.add(Node("command", text, position, parts))
        elif text == "\\sqrt":
            degree = [self.inner(tokens)] if (tokens := stream.optional()) else []
            self.add(Node("command", text, position, (self.argument(token), *degree)))
        elif text in signs.ACCENTS:
            self.add(*decorated(signs.ACCENTS[text], self.argument(token), position))
        elif text in signs.FONTS:
            stream.take("*")
            if stream.peek() in _WITH_ARGUMENTS:
                self.add(*decorated(signs.FONTS[text], self.argument(token), position))
            else:
                self.add(*self.styled(text, stream.argument(), position))
        elif text in signs.DRESSINGS:
            stream.optional()
            for _ in range(signs.DRESSINGS[text]):
                stream.argument()
            self.add_braced(self.inner(stream.argument()), position)
        elif text in ("\\shoveleft", "\\shoveright"):
            stream.optional()
            stream.push(stream.argument())
        elif text in ("\\underbrace", "\\overbrace", "\\underbracket", "\\overbracket"):
            stream.optional()
            self.add_braced(self.argument(token), position)
            if stream.take("_" if "under" in text else "^"):
                self.argument(token)
        elif text == "\\surd":
            self.add(Node("sign", "\\sqrt", position))
        elif text in ("\\xrightarrow", "\\xleftarrow"):
            below = self.inner(stream.optional() or [])
            arrow = "\\to" if "right" in text else "\\gets"
            self.add(
                Node("sign", arrow, position, sub=below or None, sup=self.argument(token) or None)
            )
        elif text in ("\\overset", "\\underset"):
            self.add(*annotated(token, self.argument(token), self.argument(token)))
        elif text == "\\\\":
            if stream.peek() == "*":
                stream.pop()
            if stream.peek() == "[":
                stream.optional()
            self.add(Node("sign", text, position))
        elif text.startswith("\\unknown{"):
            self.add(Node("fault", text[len("\\unknown{") : -1], position))
        elif text.startswith(("\\enter{", "\\leave{")):
            pass
        elif text.startswith(("\\begin{", "\\end{")):
            self.environment(token)
        else:
            return False
        return True

    def environment(self, token: Token) -> None:
        stream, is_start = self.stream, token.text.startswith("\\begin")
        name = token.text.partition("{")[2][:-1].removesuffix("*")
        while is_start and name in (*_ROW_ENVIRONMENTS, "array") and stream.peek() == "[":
            stream.optional()
        if is_start and name in ("alignedat", "subarray", "array"):
            stream.argument()
        if name in _ROW_ENVIRONMENTS:
            return
        inside, depth = [], int(is_start)
        while depth and stream:
            inside.append(stream.pop())
            depth += inside[-1].text.startswith("\\begin{") - inside[-1].text.startswith("\\end{")
        if name not in _TABLES or depth or not is_start:
            self.add(Node("fault", f"the environment {name} is not read", token.position))
            return
        rows = split(self.inner(inside[:-1]), lambda node: node.sign == "\\\\")
        kind = "cases" if "cases" in name else "array" if name == "array" else "matrix"
        table = Node("table", kind, token.position, tuple(filter(None, rows)))
        if name in _DELIMITERS:
            opener, closer = _DELIMITERS[name]
            table = Node("fence", opener, token.position, ([table],), closer=closer)
        elif self.found and self.found[-1].sign == "\\{" and stream.peek() != "\\}":
            self.found.pop()  # a left brace alone makes cases
            table.text = "cases"
        self.add(table)


def _enlarge(node: Node) -> None:
    """`\\cup_i` is typed for `\\bigcup_i`, and `\\Sigma_{i=1}` for `\\sum_{i=1}`."""
    has_start = any(each.sign == "=" for each in node.sub or ())
    is_letter = node.kind == "symbol" and not node.marks and has_start
    if (node.kind == "sign" or is_letter) and node.text in signs.LARGE_WITH_A_RANGE:
        node.kind, node.text = "sign", signs.LARGE_WITH_A_RANGE[node.text]
