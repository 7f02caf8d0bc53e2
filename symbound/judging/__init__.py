"""One obligation, one judgement: for papers, proof files and single typed claims alike.

records       Obligation, Premise and Judgement
steps         Step: a claim at its place, with its judgement
judge         the work on one obligation, done in a worker
outlined      the same, following an outline of the proof
scalar        the same, for an obligation in the scalar kernel's terms
diagnosis     why a claim is not proved, and whether it is false
testing       its trials on models, with more premises or fewer
relevance     the premises that a model is worth building for
divergences   whether KL and TV mean what they usually do
customs       what authors leave unsaid, which can hold back an alarm
slips         refuted, suspect or neither, for a step that fails on a model
evidence      what tells a slip from a fact that was not read
oversights    typing errors that are known by their look
repairing     the edit or the hypothesis after which it holds
estimates     claims up to a constant
conditions    the ranges that an author takes for granted
alarms        whether a counterexample to the abstraction is one to what the author means
mends         what would make a false step true
tasks         what a worker is asked of a step
workers       many obligations, side by side
"""
