"""The search for typed proofs. Nothing here is trusted: the kernel checks what it finds.

asking       the scalar prover, within the time of one step
arithmetic   which facts bear on a claim
plans        proofs that still cite more than they need, and their trimming
knowledge    the facts of one goal, as they grow
instances    general facts, at the terms that occur
equations    which equations to rewrite with
offers       the instances of laws that bear on the terms that occur
reductions   lemmas about a part, a term of a sum, or one outcome
splitting    cases, induction, and points for extrema, which `optima` guesses
proving      all of these together, with cases and induction
"""
