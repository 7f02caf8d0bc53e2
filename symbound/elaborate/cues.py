"""The words that tell what a sentence does with a formula. In these tables `_` is a space."""

from __future__ import annotations

from enum import Enum, auto

from symbound.paper.annotations import any_of


class Mood(Enum):
    PLAIN = auto()  # no cue: it describes, or in a theorem it states
    DEFINE = auto()
    LET = auto()  # introduces its symbols afresh
    CHOOSE = auto()  # gives a value to a symbol that was arbitrary
    WHERE = auto()
    SUPPOSE = auto()
    FOR = auto()  # quantifies
    IF = auto()
    EXISTS = auto()
    REASON = auto()
    CONCLUDE = auto()
    GOAL = auto()

    @property
    def is_condition(self) -> bool:
        return self in (Mood.FOR, Mood.IF)

    @property
    def supposes(self) -> bool:
        return self not in (Mood.PLAIN, Mood.REASON, Mood.CONCLUDE, Mood.GOAL)


# "Suppose for simplicity that A" quantifies nothing.
_ASIDE = r"(?:(?:a_)?contradiction|simplicity|convenience|now|the_moment)\b"

# The last cue before a formula decides. Of two that end at the same place, the longer does.
_CUES = {
    Mood.GOAL: r"""
        claims? suffic(?:es|e|ient)_to enough_to remains_to goal conjecture hope solve solving
        (?:want|wish|need|like|aim|have|seek|try)_to (?:need|want|require)s? desired
        (?:we|to|will|shall|us|must|now|first|next)_(?:show|prove|establish|verify|check|argue)
        (?:we|to|will|shall|us|must|now|first|next)_(?:ensure|guarantee|demonstrate)
        ^\W*to_see towards proving establishing (?:our|the)_(?:target|aim)_is
        left_(?:to|with)_(?:show|prov|verify|bound)\w*
        (?:be|is_to_be)_(?:shown|proved|verified)
        (?:lemma|theorem|proposition)_(?:asserts|states|says)
        (?:is|are)_equivalent(?:_to)? iff if_and_only_if amounts_to reduces_to boils_down
        """,
    Mood.EXISTS: r"for_some there_(?:exists?|is|are) can_(?:find|choose|pick)",
    Mood.DEFINE: r"""
        defin(?:e|es|ed|ing)(?:_(?:as|by|to_be|via|through))? denot(?:e|es|ed|ing)(?:_by)?
        writ(?:e|ing)(?!_this|_it) given_by call(?:ed)? abbreviat\w+ introduc(?:e|ing) shorthand
        (?:updated|generated|initiali[sz]ed)_(?:by|as|at|to|with|via|according_to)
        updat(?:e|es|ing)(?:_rule)?(?:_is)? iterat(?:e|es|ion) initiali[sz](?:e|es|ing) repeat
        mov(?:e|es|ing)_to start(?:s|ed|ing)?_(?:at|from|with) as_usual by_convention
        follows?_the_(?:recursion|recurrence|update|dynamics)
        evolv\w+_(?:as|by|via|according_to) we_observe(?=_§) form(?=_§|_¶)
        """,
    Mood.CONCLUDE: r"""
        then hence thus therefore consequently whence so(?!_that) accordingly equivalently
        (?:we|one|to)_(?:\w+_)?(?:have|has|get|gets|obtain|obtains|find|finds|see|conclude)
        (?:we|one|to)_(?:\w+_)?(?:deduce|arrive|derive|compute|bound|infer)
        (?:can|may)_(?:\w+_)?(?:be_)?(?:re)?writ\w+ rewrit\w+ gives? giving yields? yielding
        impl(?:y|ies|ying) follows? shows? shown proves? leads? becomes? means entails
        in_particular holds_that equals simplifies rearranging guarantees ensures
        clearly obviously evidently trivially indeed plainly
        """,
    Mood.REASON: r"""
        since because using use[ds]? by (?<!drawn\x20)(?<!sampled\x20)from(?!_now|_here)
        recall(?:ing)? not(?:e|ing) notice
        observ(?:e|ing)_that (?:^|first_|now_)observe
        (?:combin|coupl|compar)\w+_(?:\w+_){0,2}with (?:together|along)_with
        fact inequality identity(?=_§) due_to thanks_to as(?=_§) know follows_(?:from|since|because)
        """,
    Mood.SUPPOSE: r"""
        suppos(?:e|ing) assum(?:e|ing) (?:is|are)_assumed
        (?:suppose|assume)_(?:\w+_)?(?:that_)?we_(?:have|know)
        under_the_(?:condition|assumption|hypothesis)(?=_that|_§|_¶)
        (?:^\W*|in_the_|consider_the_)case(?:_(?:where|when))? (?:the|special)_case(?=_§)
        """,
    Mood.LET: r"""
        let(?!_us|'s) fix(?:ing)? consider(?:ing)? throughout from_(?:now|here)_on
        given(?!_by|_that)
        """,
    Mood.CHOOSE: r"""
        set(?:s|ting)?(?=_§|_¶|_the) put(?:s|ting)? choos(?:e|es|ing) choice(?:_of)? tak(?:e|es|ing)
        pick(?:s|ing)? select(?:s|ing)? letting substituting plugging(?:_in)? draw sample(?=_§)
        (?:finds|computes|returns|outputs|plays|predicts|forms|receives|draws)(?=_§|_¶|_an?_|_the_)
        """,
    Mood.IF: r"""
        if when whenever provided as_long_as so_long_as as_soon_as given_that once if_we_have
        (?:base|initial)_case(?=_§) ^\W*in_case(?=_§) should(?=_§)
        (?<!work\x20)(?<!are\x20)in_the_(?:[\w-]+_)?regime(?:_of|_where)?(?=_§)
        """,
    Mood.FOR: r"""
        for_(?:all|any|every|each|an?_arbitrary|arbitrary|an?_fixed|fixed)
        (?<![szv]ing\x20)for(?!_{ASIDE})(?=_(?:[\w-]+_){0,3}(?:number_of_\w+_)?§)
        (?:at|in)_(?:every|each|any)(?=_(?:\w+_){1,2}§)
        """.replace("{ASIDE}", _ASIDE),
    Mood.WHERE: r"where here with(?=_§|_(?:\w+_){1,2}§)",
}
CUES = {
    mood: any_of(" ".join(sorted(words.split(), key=len, reverse=True)))
    for mood, words in _CUES.items()
}

RESTRICTING = any_of(
    r"such_that so_that satisf\w+ s\.t subject_to for_which obey\w* linked related"
)
NEGATING = any_of(
    r"""
    not no never cannot can't don't doesn't isn't false fails? wrong incorrect\w* neither nor
    impossible absurd unless only_if only_when instead_of rather_than violat\w+ except erroneous\w*
    untrue mistaken\w* wrongly deny disprove\w* refut\w+ counterexample negation nothing none
    avoid\w* all_but (?:rul(?:e|es|ing)_out|prevents?|unlikely_that)(?=_§)
    without_(?:assuming|requiring|the_(?:assumption|condition|hypothesis))
    (?:drop|remov|relax)\w*_the_(?:assumption|condition|hypothesis|requirement)
    """
)
# These hold back their clause.
DOUBTING = any_of(
    r"either or might may(?!_assume|_write|_take|_choose|_set) could would on_average"
)
# These hold back the rest of their sentence.
QUALIFYING = any_of(
    r"""
    whether otherwise ^\W*else perhaps
    with_(?:\w+_)?(?:probability|confidence)(?!_¶) w\.h\.p w\.p in_expectation
    (?:on|under|outside)_(?:the|this|that|an?)_(?:\w+_)?event event(?=_that|_¶)
    conditional(?:ly)?_on conditioned_on approximately roughly informally heuristically
    intuitively asymptotically e\.g for_(?:example|instance) say such_as typically usually often
    sometimes sufficiently enough(?!_to) eventually infinitely for_(?:most|large|small)
    at_least_one ideally tempting naive\w* in_the_limit hopefully presumably believe\w*
    up_to_(?:\w+_){0,2}(?:constants?|factors?|terms?|order|logarithm\w*|errors?)
    (?:prior|previous|earlier|other)_(?:work|analys[ie]s|papers?|authors) unlike even_(?:if|when)
    almost_(?:all|every) exactly_one in_(?:distribution|law)
    up_to_(?:an?_)?(?:signs?|permutation|rotation|(?:re)?scaling|relabell?ing)
    necessary modulo source\W+(?:who_)?(?:assum|requir|tak|consider)\w+
    (?:source\]|et_al\.?)_(?:assum|requir|consider)\w* source\W+(?:it_is|they|the_authors)_assumed?
    (?:existing|most|many|classical)_(?:\w+_){1,2}(?:assume|require)
    (?:ask|asks|checks|tests|unclear)_(?:if|when) (?:possible|happen|possibility|seems)_that
    we_(?:expect|suspect)_that (?:null|alternative)_hypothesis
    under_the_(?:null|alternative)
    """
)
