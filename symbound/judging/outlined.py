"""Judge an obligation whose proof is given in outline."""

from __future__ import annotations

from dataclasses import replace

from symbound.judging.judge import checked, diagnose, judge
from symbound.judging.records import Judgement, Obligation
from symbound.language.notation import latex
from symbound.prover.cache import Cache
from symbound.tactics.outlines import Follower, Outline, Stuck, Theorem


def judge_outlined(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    if not obligation.outline:
        return judge(obligation, effort, cache)
    theorem = Theorem((*obligation.facts,), Outline(obligation.claim, obligation.outline))
    try:
        return checked(obligation, Follower(effort, cache).proof_of(theorem))
    except Stuck as stuck:
        found = diagnose(obligation, effort, cache)
        if found.verdict.is_false:
            return found
        gap = f"its outline is stuck at {latex(stuck.claim)}"
        message = f"{gap}: {stuck.reason}" if stuck.reason else gap
        return replace(Judgement(message=message), tested=found.tested)
