import pytest

from symbound.derivation.spelling import spell
from symbound.prover.settle import find_repair
from tests.search.asking import asked, witness


@pytest.mark.parametrize(
    ("claim", "assume", "integers", "expected"),
    [
        ("n**2 >= 2*n", "n >= 1", "n", {"n": "1"}),
        ("(x - 7/13)**2 > 0", "", "", {"x": "7/13"}),
        ("x*y*z < 1/27", "x > 0, y > 0, z > 0, x + y + z == 1", "", dict.fromkeys("xyz", "1/3")),
        ("n**2 + n + 41 != m**2", "n >= 1, m >= 1", "n, m", {"n": "40", "m": "41"}),
    ],
)
def test_a_failure_at_one_point_is_found(claim, assume, integers, expected):
    outcome = asked(claim, assume, integers)
    assert (outcome.verdict, witness(outcome)) == ("refuted", expected)


@pytest.mark.parametrize(
    ("claim", "assume", "integers"),
    [
        ("(x - 1000.5)**2 >= 1/10**6", "", ""),
        ("log(log(n)) <= 5", "n >= 3", "n"),
        ("exp(x) >= 1 + x + 1/10**30", "", ""),
        ("exp(x) >= x**e + 1/10**20", "x > 0", ""),
        ("(1 - (1 - 1/10**20)/n)**n <= exp(-1)", "n >= 1", "n"),
        ("1/r + r*T <= sqrt(2*T)", "r == 1/sqrt(T), T >= 1, R <= 1/r + r*T", "T"),
        ("x**2 + y**2 <= 1.999999", "x**4 + y**4 == 2", ""),
        ("Sum(1/sqrt(t), (t, 1, T)) <= 1.999*sqrt(T)", "T >= 1", "T"),
    ],
)
def test_a_narrow_distant_or_tiny_failure_is_found(claim, assume, integers):
    assert asked(claim, assume, integers).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("x/x == 1", ""),
        ("sqrt(x)**2 >= 0", ""),
        ("x**(1/3) <= 1 + Abs(x)", ""),
        ("Integral(1/(t - a)**2, (t, 0, 1)) >= 0", "a != 0, a != 1"),
        ("Integral(1/s, (s, 0, b)) >= 0", "b > 0"),
    ],
)
def test_a_side_without_a_value_is_found(claim, assume):
    assert asked(claim, assume).verdict == "undefined"


@pytest.mark.parametrize(
    ("assume", "integers"),
    [
        ("x**2 + y**2 <= 1, x*y > 1/2", ""),
        ("1 < 3*x < 3", "x"),
        ("0 < y < 1, 1 <= x <= log(y)", ""),
    ],
)
def test_contradictory_assumptions_are_found(assume, integers):
    assert asked("x <= 0", assume, integers).verdict == "vacuous"


@pytest.mark.parametrize(
    ("claim", "assume", "integers", "expected"),
    [
        ("log(m) >= 1/2", "m >= 1", "m", "m >= 2"),
        ("x**2 >= x", "", "", "x >= 1"),
        ("log(1 - x) >= -x - x**2", "0 <= x < 1", "", "x <= 1/2"),
    ],
)
def test_a_refuted_claim_gets_a_proved_repair(claim, assume, integers, expected):
    repair = find_repair(asked(claim, assume, integers).certificate)
    assert f"{spell(repair.left)} {repair.op} {spell(repair.right)}" == expected


def test_a_claim_that_always_fails_gets_no_repair():
    assert find_repair(asked("exp(x) < x").certificate) is None


def test_a_limit_that_was_not_declared_an_integer_is_found_out():
    assert asked("Sum(1/k, (k, 1, n)) <= 1 + log(n)", "n >= 1").verdict == "undefined"
