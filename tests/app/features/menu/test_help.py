import pytest

from tests.support.visit import Visit


@pytest.mark.parametrize(
    ("rules", "last_row"),
    [
        ("simple", "Clear 0 1 2 4"),
        ("modern", "Perfect clear 10 10 10 10"),
        ("league", "Perfect clear 5 6 7 9"),
    ],
)
def test_the_attack_table_is_that_of_the_rules_on_show(rules, last_row):
    assert f"{last_row} The meter" in Visit().use("how-to-play").use("rules", value=rules).text()
