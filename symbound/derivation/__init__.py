"""Proofs as chains of steps. Running a proof only collects statements; `checking` has them judged.

Formulas are computed here by untrusted code. Each step, chain and use of a result is entered in the
kernel's ledger, which refuses what does not follow. What must be right here is how a typed step is
read (`formulas`), and which words a statement supposes (`suppositions`).
"""
