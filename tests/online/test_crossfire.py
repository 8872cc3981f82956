from hypothesis import given
from hypothesis import strategies as st

from blockdrop.online.crossfire import Attack, Lane


class Duel:
    def __init__(self):
        self.lanes = Lane(), Lane()  # by sender
        self.sent, self.taken = [0, 0], [[], []]

    def send(self, seat, rows):
        self.lanes[seat].attacks.append(Attack(rows, self.lanes[1 - seat].taken))
        self.sent[seat] += rows
        return self

    def take(self, seat):
        lane = self.lanes[1 - seat]
        if lane.taken < len(lane.attacks):
            self.taken[seat].append(lane.next_rows(self.lanes[seat]))
            lane.taken += 1
        return self


def test_attacks_that_cross_cancel_and_the_rest_arrives():
    assert Duel().send(0, 4).send(1, 3).take(0).take(1).taken == [[0], [1]]


def test_an_answer_to_an_attack_does_not_cross_it():
    assert Duel().send(0, 4).take(1).send(1, 3).take(0).taken == [[3], [4]]


def test_one_attack_cancels_several_but_each_row_only_once():
    duel = Duel().send(0, 4).send(1, 3).send(1, 2).send(1, 2).take(0).take(0).take(0).take(1)
    assert duel.taken == [[0, 1, 2], [0]]


steps = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6)), max_size=40)


def played(steps):
    """0 rows stands for taking an attack."""
    duel = Duel()
    for seat, rows in [*steps, *[(0, 0), (1, 0)] * len(steps)]:
        duel.send(seat, rows) if rows else duel.take(seat)
    return duel


@given(steps)
def test_both_ends_cancel_the_same_number_of_rows(steps):
    duel = played(steps)
    assert duel.sent[0] - sum(duel.taken[1]) == duel.sent[1] - sum(duel.taken[0])


@given(steps)
def test_a_device_that_has_only_the_logs_works_out_the_same_rows(steps):
    duel = played(steps)
    for number, rows in enumerate(duel.taken[1]):
        fresh = Lane()
        fresh.attacks, fresh.taken = duel.lanes[0].attacks, number
        assert fresh.next_rows(duel.lanes[1]) == rows
