"""From a paper's structure to its obligations: what each step claims, and what is known there.

reading, theorems, pseudocode   the walk through a paper, and the blocks that it meets
ellipses, naming                sentences, rewritten so that each says all in formulas of its own
cues, hedges, moods, clauses    what a sentence does with each formula: supposes it, concludes it
remarks                         the relations in it that suppose nothing
lexicon, phrasing, descriptions   what its words say of a symbol
attachment, qualifiers          which symbol a word is about, and what restricts it
regularity, distributions       what words say of a function, and of a random value
traits, kinds                   that as formulas, and as a type
formulas, declaring             a formula as a tree, and the symbols that are its subject
recalling                       trees and types that were worked out before
sentences, setting              one sentence, which is read in three stages:
introducing, supposing, asserting   its symbols, its hypotheses and definitions, and its steps
dialect                         words that change what the usual notation means
appeals                         words that may supply a fact which no formula states
directing, dismissals           what directives add, and the suspects that they answer
context, scope, lifetimes       what is known, and for how long
scenes                          which of it may be meant for other objects, or for another part
premises, indices, symbols      which of it bears on a step, in what form, and with what types
obligations                     a step's obligation, and the step as a fact for later ones
checking, passes, selection, watching, records   having the obligations judged, and what comes of it
"""
