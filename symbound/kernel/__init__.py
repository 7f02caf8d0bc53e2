"""The trusted kernel: nothing else in symbound may say that a statement is proved or refuted.

The whole trusted interface:

    terms         Term: number, variable, opaque, call
    statements    Relation, ForAll, Statement
    certificate   Certificate, with to_json and from_json; RULES
    replay        check(certificate), which returns only if the verdict is right
    ledger        Ledger, for what the steps of a proof file give together; it rests on
                  chains, instances and stand_ins
    results       Result, which a ledger concludes, and its confirm(certificates)
    values        enclose and approximate, for the value of a closed term
    errors        Rejected (with TooLarge) and Malformed, the only ways to decline

`check` turns the statement into goals, and each step replaces one goal by subgoals that imply it:

    rules         Evident, Have, Use, Combine, Compare, Split, Contrapose, Define, Substitute,
                  Induct, Enclose
    calculus      Accumulate, Converge, Diverge, Cut, Inspect, Evaluate
    rewriting     Rewrite, Expand
    axioms        AXIOMS, the facts that Use may cite without proof

A goal speaks of a set of points, of which a `Context` holds what is known. The set depends on the
context's variables only, so a rule may bring in any other. `normal` reads a term as a polynomial in
atoms, and refuses unless the term is defined at every point. `signs` decides what is evident, on
`intervals` that Arb rounds outward. The search may call all of these, but a verdict needs `check`.
"""
