"""Tokens to events: headings, theorems, proofs, and sentences with their formulas."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from symbound.paper.environments import DISPLAYS, WITH_COLUMNS, block_of, is_layout
from symbound.paper.events import (
    DISPLAY,
    INLINE,
    REFERENCE,
    Anchor,
    Block,
    Break,
    Closing,
    Comment,
    Display,
    Event,
    Heading,
    Inline,
    Opening,
    Sentence,
)
from symbound.syntax.latex import signs
from symbound.tex.sources import Sources
from symbound.tex.tokens import Stream, Token, written

_HEADINGS = signs.commands("chapter section subsection subsubsection")
_EDGE = re.compile(r"\\(begin|end|enter|leave)\{(.*)\}")
_THEOREM_MAKERS = signs.commands("newtheorem spnewtheorem newmdtheoremenv newtcbtheorem")
_NOT_PRINTED = signs.commands(
    "usepackage documentclass includegraphics bibliography bibliographystyle index vspace hspace "
    "color textcolor setlength hypersetup theoremstyle pagestyle addcontentsline setcounter "
    "captionsetup nocite"
)
_LIST = re.compile("item|enum|descr")
_CITATIONS = re.compile(r"\\(?:[Cc]ite\w*|(?:text|paren|auto)cite)")
_BRANCHING = re.compile(
    r"\\[elu]?(?:If|IF|ElsIf|ELSIF|ElseIf|Else|ELSE|Switch|Case)"
)  # in pseudocode
_ABBREVIATION = re.compile(
    r"(?<![\w§@])(?:[A-Za-z]|[Ee]qn?s?|[Tt]hm|[Ll]em|[Pp]rop|[Ss]ec|[Ff]ig|[Dd]ef|cf|resp|al|vs|wrt)$"
)
_RELATIONS = {text for text in (*signs.SYNONYMS, *signs.RELATIONS) if text[0] == "\\"}
_RELATIONS = {text for text in _RELATIONS if signs.SYNONYMS.get(text, text) in signs.RELATIONS}
_RELATIONS -= {"\\textless", "\\textgreater", "\\rightarrow", "\\longrightarrow", "\\to"}
_NOT_CLOSED = "this display, or a brace in it, is never closed"


def scan(tokens: Iterable[Token], sources: Sources) -> list[Event]:
    return _Scanner(tokens, sources, {}).events()


@dataclass
class _Open:
    name: str
    is_authors: bool  # the project defines it
    block: Block | None


class _Scanner:
    def __init__(self, tokens: Iterable[Token], sources: Sources, headings: dict[str, str]) -> None:
        self._stream, self._sources = Stream(tokens), sources
        self._headings = headings  # of the environments that \newtheorem makes
        self._events: list[Event] = []
        self._footnotes: list[Event] = []
        self._open: list[_Open] = []
        self._sentence, self._text = Sentence(), list[str]()
        self._comments: list[Comment] = []
        self._is_after_formula = False  # one that may have ended the sentence

    def events(self) -> list[Event]:
        while self._stream:
            self._read(self._stream.pop())
        self._end_sentence()
        return self._events

    def _emit(self, *events: Event) -> None:
        self._end_sentence()
        self._events += events

    def _end_sentence(self) -> None:
        self._sentence.text = " ".join("".join(self._text).split())
        if self._sentence.text:
            self._events.append(self._sentence)
        self._events += [*self._footnotes, *self._comments]
        self._sentence, self._text, self._comments, self._footnotes = Sentence(), [], [], []
        self._is_after_formula = False

    def _add(self, mark: str, item: Inline | Display | tuple[str, ...]) -> None:
        self._text.append(f" {mark}{len(self._sentence.items)}")
        self._sentence.items.append(item)

    def _read(self, token: Token) -> None:
        text = token.text
        if text in _RELATIONS or (text in "=<>" and self._is_in_unknown_environment()):
            self._stray(token)
        elif text in ("$", "\\(", "\\begin{math}"):
            self._inline(token)
        elif text in ("$$", "\\["):
            self._display(text, token.position)
        elif len(text) == 1:
            self._character(text)
        elif edge := _EDGE.fullmatch(text):
            self._environment(edge[1], edge[2], token.position)
        elif text == "\\directive":
            self._directive(token)
        elif text == "\\par":
            self._paragraph()
        elif not self._structure(token):
            self._command(text)

    @property
    def _is_in_sentence(self) -> bool:
        return bool("".join(self._text).strip())

    def _paragraph(self) -> None:
        """A blank line before a display or a small letter does not end a sentence."""
        self._stream.skip_spaces()
        ahead = self._stream.peek()
        goes_on = self._is_display_next() or (len(ahead) == 1 and ahead.islower())
        if not (goes_on and self._is_in_sentence):
            self._emit(Break.PARAGRAPH)

    def _character(self, text: str) -> None:
        if text in "{}":
            return
        if self._is_after_formula and not text.isspace():
            self._is_after_formula = False
            if text.isupper():
                self._end_sentence()
        is_stop = text in ".?!" and not self._stream.peek().isalnum()
        if is_stop and not _ABBREVIATION.search("".join(self._text[-6:])):
            self._text.append("?" if text == "?" else "")
            self._end_sentence()
        elif text.isdigit() and self._text and self._text[-1][1:2] in (INLINE, DISPLAY, REFERENCE):
            self._text.append(f" {text}")
        else:
            self._text.append(" " if text in ("~", INLINE, DISPLAY, REFERENCE) else text)

    def _structure(self, token: Token) -> bool:
        (text, position), stream = token, self._stream
        if text in _HEADINGS or text in ("\\paragraph", "\\subparagraph"):
            stream.take("*")
            stream.optional()
            title = self._title(stream.argument())
            if text in _HEADINGS:
                self._emit(Heading(_HEADINGS.index(text), title, position))
            else:
                self._emit(Break.HEADLINE, title)
        elif text == "\\item":
            self._emit(Break.ITEM)
            stream.push(stream.optional() or [])
        elif text == "\\hiddendisplay":
            self._emit(Break.HIDDEN_DISPLAY)
        elif text in ("\\footnote", "\\footnotetext", "\\thanks", "\\marginpar"):
            stream.optional()
            inside = _Scanner(stream.argument(), self._sources, self._headings).events()
            self._footnotes += [Opening(Block.REMARK, "", position, Sentence()), *inside, Closing()]
        elif text == "\\label":
            self._events.append(Anchor(written(stream.argument()).strip()))
        elif text in _THEOREM_MAKERS or text == "\\declaretheorem":
            self._new_theorem(text)
        else:
            return False
        return True

    def _command(self, text: str) -> None:
        stream = self._stream
        if text in signs.REFERENCES:
            stream.take("*")
            labels = written(stream.argument()).split(",")
            self._add(REFERENCE, tuple(each.strip() for each in labels))
        elif text in _NOT_PRINTED or _CITATIONS.fullmatch(text):
            stream.take("*")
            while stream.optional() is not None:
                pass
            stream.argument()
            self._text.append("" if text in _NOT_PRINTED else " [source] ")
        elif _BRANCHING.fullmatch(text):
            self._text.append(" if ")
        elif text[1:].isalpha() or text[1:] in " ,;\\":
            self._text.append(" ")

    def _new_theorem(self, command: str) -> None:
        stream = self._stream
        stream.take("*")
        options = written(stream.optional() or ())
        name = written(stream.argument()).strip()
        options += written(stream.optional() or ())
        given = re.search(r"(?:name|title)\s*=\s*\{?(\w+)", options)
        if command == "\\declaretheorem":
            heading = given[1] if given else name
        else:
            heading = written(stream.argument())
        self._headings[name] = " ".join(re.sub(r"\\\w+|[{}]", " ", heading).split()) or name
        stream.optional()

    def _title(self, tokens: list[Token]) -> Sentence:
        scanner = _Scanner(
            (each for each in tokens if each.text not in ".?!"), self._sources, self._headings
        )
        return next((each for each in scanner.events() if isinstance(each, Sentence)), Sentence())

    def _directive(self, token: Token) -> None:
        comment = self._comment(token)
        last = self._sentence.items[-1] if self._is_after_formula else None
        is_citation = written(comment.tokens).lstrip().startswith("cited")
        if is_citation and isinstance(last, Display) and self._is_on_line(last.end, token.position):
            last.comments.append(comment)  # it is about the line that it ends
        else:
            self._comments.append(comment)

    def _is_on_line(self, one: int, other: int) -> bool:
        first, second = map(self._sources.place, (one, other))
        return (first.file, first.line) == (second.file, second.line)

    def _comment(self, token: Token) -> Comment:
        tokens = []
        while self._stream and (each := self._stream.pop()).text != "\\enddirective":
            tokens.append(each)
        return Comment(tokens, token.position)

    def _environment(self, edge: str, name: str, position: int) -> None:
        plain = name.removesuffix("*")
        if edge in ("end", "leave"):
            self._close(name, is_authors=edge == "leave")
            return
        if plain in DISPLAYS and edge == "begin":
            self._display(plain, position)
            return
        heading = self._headings.get(name, "")
        block = block_of(heading, name) or (Block.THEOREM if heading else None)
        if name == "document":
            self._text, self._sentence = [], Sentence()
        title = self._stream.optional() if edge == "begin" else None
        if plain == "restatable":
            kind = written(self._stream.argument())
            heading = self._headings.get(kind, kind)
            block = block_of(self._headings.get(kind, ""), kind) or block
            self._stream.argument()
        if block:
            self._drop_wrapper(block)
            printed = heading or plain.capitalize()
            self._emit(Opening(block, printed, position, self._title(title or [])))
        elif _LIST.search(name):
            self._emit(Break.LIST_START)
        self._open.append(_Open(name, edge == "enter", block))

    def _drop_wrapper(self, block: Block) -> None:
        """An author's own environment may do no more than wrap a standard one."""
        last = self._events[-1] if self._events and not self._is_in_sentence else None
        if isinstance(last, Opening) and last.block is block and self._open[-1].is_authors:
            self._events.pop()
            self._open[-1].block = None

    def _close(self, name: str, *, is_authors: bool) -> None:
        while any((each.name, each.is_authors) == (name, is_authors) for each in self._open):
            last = self._open.pop()
            if last.block:
                self._emit(Closing())
            elif _LIST.search(last.name):
                self._emit(Break.LIST_END)
            if (last.name, last.is_authors) == (name, is_authors):
                return

    def _is_in_unknown_environment(self) -> bool:
        if not self._open or any(each.block is Block.EXHIBIT for each in self._open):
            return False
        last = self._open[-1]
        return not (last.is_authors or last.block or is_layout(last.name))

    def _stray(self, token: Token) -> None:
        """A relation where no formula is known to be open."""
        name = self._open[-1].name if self._is_in_unknown_environment() else ""
        cause = (
            f"the environment {name} is not read" if name else "no formula is known to be open here"
        )
        self._add(DISPLAY, Display("", token.position, token.position, [token], fault=cause))

    def _inline(self, opener: Token) -> None:
        stream, tokens, depth = self._stream, [], 0
        while stream and stream.peek() not in ("\\par", "\\[", "$$"):
            token = stream.pop()
            if depth <= 0 and token.text in ("$", "\\)", "\\end{math}"):
                break
            if token.text == "\\directive":
                self._directive(token)
                continue
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        self._add(INLINE, Inline(tokens, opener.position))
        ending = written(tokens).rstrip()
        self._is_after_formula = ending.endswith(".")
        if ending.endswith(","):
            self._text.append(",")

    def _is_display_next(self) -> bool:
        edge = _EDGE.fullmatch(text := self._stream.peek())
        return text in ("\\[", "$$") or bool(edge and edge[2].removesuffix("*") in DISPLAYS)

    def _display(self, name: str, position: int) -> None:
        stream = self._stream
        if name in WITH_COLUMNS:
            stream.optional()
            stream.argument()
        display = Display(name, position, position, fault=_NOT_CLOSED)
        self._fill(display)
        previous = self._sentence.items[-1] if self._is_after_formula else None
        if isinstance(previous, Display) and _goes_on(previous, display):
            previous.tokens += [Token("\\\\", position), *display.tokens]
            previous.comments += [*self._comments, *display.comments]
            self._comments = []
            return
        display.comments[:0], self._comments = self._comments, []
        if previous is not None:
            self._end_sentence()
        self._add(DISPLAY, display)
        self._text.append(" ")
        self._is_after_formula = True

    def _fill(self, display: Display) -> None:
        stream, depth = self._stream, 0
        while stream:
            token = stream.pop()
            text, edge = token.text, _EDGE.fullmatch(token.text)
            name = edge[2].removesuffix("*") if edge and edge[1] in ("begin", "end") else ""
            if text == "\\directive":
                display.comments.append(self._comment(token))
            elif text in ("\\]", "$$") or (name in DISPLAYS and text.startswith("\\end")):
                display.fault, display.end = _NOT_CLOSED if depth else "", token.position
                return
            elif self._interrupts(display, text, name):
                stream.push([token])
                return
            elif text not in ("\\par", "\\hiddendisplay") and not (edge and not name):
                depth += (text == "{") - (text == "}")
                display.tokens.append(token)

    def _interrupts(self, display: Display, text: str, environment: str) -> bool:
        """Whether this cannot be in a display, which was therefore never closed."""
        if text == "\\par":
            return display.environment == "$$"
        blocks = (*DISPLAYS, "document", "proof", *self._headings)
        return text in ("\\[", *_HEADINGS) or environment in blocks


def _goes_on(first: Display, second: Display) -> bool:
    """Whether two displays with no words between them are one formula."""
    texts = [
        [e.text for e in each.tokens if e.text not in (" ", "&", "\\quad", "\\qquad")]
        for each in (first, second)
    ]
    if first.fault or second.fault or not all(texts):
        return False
    ends = (signs.SYNONYMS.get(each, each) for each in (texts[0][-1], texts[1][0]))
    is_unfinished = texts[0][-1] not in ".,;" and not {"=", "<", ">", *_RELATIONS} & {*texts[1]}
    return is_unfinished or any(e in ("+", "\\cdot", "\\times", *signs.ALL_RELATIONS) for e in ends)
