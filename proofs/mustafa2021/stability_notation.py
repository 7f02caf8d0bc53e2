"""The symbols and quantities of section 4.2, in which the loss is the hinge.

The paper takes its clipped margin loss to be convex, and it is not. The hinge is the same loss
without the clip at M. It is convex and no smaller, so its bounds cover the task loss too.
"""

from sympy import Symbol

from symbound import quantity

kappa = Symbol("kappa", positive=True)  # the largest 2-norm of a labelling's features
lam = Symbol("lambda", positive=True)  # the strength of the regulariser
eta = Symbol("eta", positive=True)  # a constant step size
T = Symbol("T", integer=True, positive=True)  # the number of iterates that are averaged
t, j = (Symbol(name, integer=True, positive=True) for name in "tj")  # numbers of steps
W = Symbol("W", nonnegative=True)  # u is within this of the first iterate, or for RRM of 0

R_u = quantity("R_u", "the expected margin loss of the weights u")
R_rrm = quantity(
    "R_rrm", "the expected margin loss of the regularised minimiser, averaged over the sample"
)
R_sgd = quantity(
    "R_sgd", "the expected margin loss of the output of SGD, averaged over the sample and the draws"
)
step = quantity(
    "step", "the fixed size of the step whose number is the argument", arguments=1, nonnegative=True
)
Delta = quantity(
    "Delta",
    "the mean squared 2-norm distance between two runs of SGD, after as many steps as the "
    "argument, where the runs share their start and their draws, and their samples "
    "differ in one example",
    arguments=1,
    nonnegative=True,
)

NOTATION = {
    R_u: "R(u)",
    R_rrm: r"\mathbb{E}R(w_S)",
    R_sgd: r"\mathbb{E}R(\bar{w})",
    step: r"\tilde{\eta}",
}

HINGE = "the hinge, with no clip at M"
