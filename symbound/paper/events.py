"""What a paper is made of, in the order in which it is read."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from symbound.tex.tokens import Token, written

# In the text of a sentence, each of these and a number stand for one of its items.
INLINE, DISPLAY, REFERENCE = "§", "¶", "@"


@dataclass(frozen=True, eq=False)
class Comment:
    """A directive, with its macros expanded."""

    tokens: list[Token]
    position: int


@dataclass(eq=False)
class Inline:
    tokens: list[Token]
    position: int


@dataclass(eq=False)
class Display:
    environment: str
    position: int
    end: int
    tokens: list[Token] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)  # in it, or before it in its sentence
    fault: str = ""  # why it cannot be read at all


@dataclass(eq=False)
class Sentence:
    text: str = ""
    items: list[Inline | Display | tuple[str, ...]] = field(default_factory=list)

    @property
    def references(self) -> list[str]:
        return [label for each in self.items if isinstance(each, tuple) for label in each]

    @property
    def as_written(self) -> str:
        """With its inline formulas between dollar signs, and labels for its references."""

        def item(mark: re.Match[str]) -> str:
            found = self.items[int(mark[1])] if int(mark[1]) < len(self.items) else ()
            return ", ".join(found) if isinstance(found, tuple) else f"${written(found.tokens)}$"

        return re.sub(rf"[{INLINE}{DISPLAY}{REFERENCE}](\d{{1,9}})", item, self.text)


class Block(Enum):
    THEOREM = auto()
    ASSUMPTION = auto()
    DEFINITION = auto()
    PROOF = auto()
    REMARK = auto()  # an example, a footnote: what is supposed in it ends with it
    EXHIBIT = auto()  # an algorithm, a table or a figure, which is not written in sentences


@dataclass(frozen=True)
class Opening:
    block: Block
    name: str  # as it is printed, such as Lemma
    position: int
    title: Sentence


@dataclass(frozen=True)
class Closing:
    pass


@dataclass(frozen=True)
class Heading:
    level: int  # 0 for a chapter
    title: Sentence
    position: int


@dataclass(frozen=True)
class Anchor:
    """A `\\label` outside any display."""

    label: str


class Break(Enum):
    PARAGRAPH = auto()
    HEADLINE = auto()  # `\paragraph`, whose title is the next sentence
    ITEM = auto()
    LIST_START = auto()
    LIST_END = auto()
    HIDDEN_DISPLAY = auto()  # one that is commented out, and takes its directives with it


Event = Sentence | Comment | Opening | Closing | Heading | Anchor | Break
