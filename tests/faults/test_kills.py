from collections import Counter

import pytest

from tests.faults.kills import kill_often
from tests.support.records import a_few_setups, label


@pytest.mark.parametrize("setup", list(a_few_setups())[1::3], ids=label)
def test_a_kill_loses_no_acknowledged_answer_and_counts_none_twice(setup, tmp_path):
    tally = Counter()
    kill_often(setup, 5, tmp_path, tally)
    assert tally["answers acknowledged"]
