"""Proofs as chains of steps. Running a proof only collects statements; `checking` has them judged.

Formulas are computed here by untrusted code, and the kernel composes the links and instantiates
earlier results. What must be right here is which facts a step may assume (`setting`), what a
quantity may depend on (`binding`), and how failure probabilities add up (`probabilities`).
"""
