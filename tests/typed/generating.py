"""Random typed trees, and terms for the laws that need no property in words.

There are two names for indices, which also occur free, so that shadowing and capture are common.
"""

from random import Random

from symbound.language.trees import Expr
from tests.typed.writing import tree, trees

# In a template, a word in capitals is filled with a smaller tree of that sort.
_LEAVES = {
    "NUMBER": "c|r|X|Y|i|j|n|2|-1|1/2|0|(a INDEX)|(a INDEX)|(b INDEX)|(W INDEX)",
    "VECTOR": "x|y|U|V|(v INDEX)|(v INDEX)|zeros",
    "MATRIX": "A|B|M|(Q INDEX)|identity",
    "EVENT": "G|(H INDEX)|(<= X c)|(> (W INDEX) 0)",
    "INDEX": "i|i|i|j|j|(+ i 1)|(- j 1)|(+ i j)|(- n i)|(+ i m)|(+ i N)|1|n",
    "RANGE": "(range 1 n)|(range 1 n)|(range 0 m)|(range m n)|(range 1 i)|(range j n)|(range 1 2)"
    "|(range n n)|(range 3 1)|(range 1 N)|(range 1 c)|(range (/ n 2) n)",
    "DOMAIN": "RANGE|RANGE|RANGE|RANGE|S|(filter j (range 1 n) (> (b j) 0))",
    "LETTER": "i|i|j",
    "KIND": "1|2|3|oo",
    "CONDITION": "Z|X|G",
}
_BRANCHES = {
    "NUMBER": "(+ NUMBER NUMBER)|(- NUMBER NUMBER)|(* NUMBER NUMBER)|(* NUMBER NUMBER)"
    "|(/ NUMBER NUMBER)|(^ NUMBER 2)|(^ NUMBER -1)|(Abs NUMBER)|(exp NUMBER)|(sqrt NUMBER)"
    "|(log NUMBER)|(Max NUMBER NUMBER)|(f NUMBER)|(h VECTOR)|(Sum LETTER DOMAIN NUMBER)"
    "|(Sum LETTER DOMAIN NUMBER)|(Sum LETTER DOMAIN NUMBER)|(Product LETTER RANGE NUMBER)"
    "|(max LETTER DOMAIN NUMBER)|(inf LETTER DOMAIN NUMBER)|(E NUMBER)|(E NUMBER)"
    "|(E (given NUMBER CONDITION))|(Var NUMBER)|(Cov NUMBER NUMBER)|(Pr EVENT)|(indicator EVENT)"
    "|(inner VECTOR VECTOR)|(* (T VECTOR) MATRIX VECTOR)|(^ (norm VECTOR) 2)|(norm VECTOR KIND)"
    "|(trace MATRIX)|(inner MATRIX MATRIX)|(^ (norm MATRIX 'F) 2)|(norm MATRIX)|(det MATRIX)"
    "|(entry VECTOR 1)",
    "VECTOR": "(+ VECTOR VECTOR)|(- VECTOR VECTOR)|(* NUMBER VECTOR)|(/ VECTOR NUMBER)"
    "|(* MATRIX VECTOR)|(Sum LETTER DOMAIN VECTOR)|(E VECTOR)|(T (* (T VECTOR) MATRIX))"
    "|(hadamard VECTOR VECTOR)",
    "MATRIX": "(+ MATRIX MATRIX)|(- MATRIX MATRIX)|(* NUMBER MATRIX)|(* MATRIX MATRIX)|(T MATRIX)"
    "|(* VECTOR (T VECTOR))|(^ MATRIX 2)|(^ MATRIX -1)|(Sum LETTER DOMAIN MATRIX)|(E MATRIX)",
    "EVENT": "(<= NUMBER NUMBER)|(< NUMBER NUMBER)|(== NUMBER NUMBER)|(and EVENT EVENT)"
    "|(or EVENT EVENT)|(not EVENT)|(Union LETTER RANGE EVENT)",
}
LAW_TERMS = {
    "termwise": "'<= (Sum i (range m n) NUMBER) (Sum j (range m n) NUMBER)"
    "|'< (Sum i (range 1 n) NUMBER) (Sum i (range 1 n) NUMBER)"
    "|'<= (max i (range 1 n) NUMBER) (max j (range 1 n) NUMBER)"
    "|'<= (Product i (range 1 n) NUMBER) (Product i (range 1 n) NUMBER)",
    "split": "(Sum LETTER RANGE NUMBER) INDEX|(Product LETTER RANGE NUMBER) INDEX",
    "reverse": "(Sum LETTER RANGE NUMBER)|(Sum LETTER RANGE VECTOR)",
    "exchange": "(Sum i (range m n) (Sum LETTER (range m i) NUMBER))"
    "|(Sum i (range 1 j) (Sum LETTER (range 1 (- i 1)) NUMBER))",
    "one_term": "(Sum LETTER DOMAIN NUMBER) INDEX",
    "more_terms": "(Sum LETTER DOMAIN NUMBER) DOMAIN",
    "triangle_for_sums": "(Sum LETTER DOMAIN NUMBER)|(Sum LETTER DOMAIN VECTOR) KIND",
    "cauchy_schwarz_for_sums": "(Sum LETTER (range j n) NUMBER) (Sum LETTER (range j n) NUMBER)",
    "product_as_sum": "(Product LETTER RANGE NUMBER)",
    "mean_inside": "(inner VECTOR (* MATRIX (E M) VECTOR)) (E M)|(trace (* (E M) MATRIX)) (E M)",
    "given_event": "(E (given NUMBER (<= NUMBER NUMBER)))|(E (given VECTOR (< X NUMBER)))",
    "extremum_of_means": "(max LETTER RANGE (E NUMBER))|(inf LETTER RANGE (E (given NUMBER Z)))",
    "outer_norm": "VECTOR VECTOR",
    "sum_of_integrals": "(Sum LETTER (range j n) NUMBER) (Sum LETTER (range j n) NUMBER)",
    "branch": "(cases NUMBER EVENT NUMBER EVENT NUMBER otherwise) 1"
    "|(cases NUMBER EVENT NUMBER otherwise) 1",
    "element": "(max LETTER RANGE NUMBER) INDEX|(inf LETTER RANGE NUMBER) INDEX",
    "monotone_mean": "'<= (E NUMBER) NUMBER|'< (E (given NUMBER CONDITION)) NUMBER",
    "triangle_for_means": "(E NUMBER)|(E (given VECTOR CONDITION)) KIND",
    "cauchy_schwarz_for_means": "(E NUMBER) NUMBER|(E (given NUMBER CONDITION)) NUMBER",
    "union_bound": "(Union LETTER DOMAIN EVENT)|(forall LETTER DOMAIN EVENT)",
    "known_factor": "(E (given NUMBER X)) NUMBER X",
    "cauchy_schwarz": "VECTOR VECTOR|MATRIX MATRIX",
    "hoelder": "VECTOR VECTOR KIND",
    "triangle": "(norm (+ VECTOR VECTOR) KIND)|(norm (- MATRIX MATRIX))",
    "norm_order": "VECTOR",
    "entry_bound": "(entry VECTOR 2) KIND",
    "operator_norm": "MATRIX VECTOR|MATRIX MATRIX|MATRIX MATRIX 'F",
    "induced_norm": "MATRIX VECTOR",
    "matrix_norms": "MATRIX",
    "ordered_forms": "(preceq MATRIX MATRIX) VECTOR",
    "form_by_norm": "MATRIX VECTOR",
    "rayleigh": "MATRIX VECTOR|(+ A (T A)) VECTOR",
    "eigenvalue_bounds": "MATRIX|(* A (T A))",
    "positive_trace": "MATRIX (* B (T B))",
    "jensen_for_means": "(E (exp NUMBER))|(E (given (log NUMBER) CONDITION))|(E (^ NUMBER 3))",
    "jensen_for_sums": "(Sum LETTER (range 1 2) (^ NUMBER 2)) (Sum j (range 1 2) (/ j 3))",
}


def _filled(template: str, random: Random, depth: int) -> str:
    pieces = template.replace("(", "( ").replace(")", " )").split()
    return " ".join(_text(e, random, depth) if e in _LEAVES else e for e in pieces)


def _text(sort: str, random: Random, depth: int) -> str:
    is_leaf = depth <= 0 or sort not in _BRANCHES or random.random() < 0.15
    choices = (_LEAVES if is_leaf else _BRANCHES)[sort].split("|")
    return _filled(random.choice(choices), random, depth - 1)


def random_tree(random: Random, depth: int = 3) -> Expr:
    return tree(_text(random.choice(("NUMBER",) * 4 + ("VECTOR", "MATRIX")), random, depth))


def random_terms(law: str, random: Random) -> tuple[Expr, ...]:
    return trees(_filled(random.choice(LAW_TERMS[law].split("|")), random, random.randint(0, 2)))
