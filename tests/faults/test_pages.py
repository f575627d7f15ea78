import pytest

from tests.faults.pages import play_games, try_pages

PARTS = 4
"""The pages are shared among this many tests, which can run side by side."""


@pytest.fixture(scope="module")
def forty_games(tmp_path_factory):
    play_games(folder := tmp_path_factory.mktemp("forty"), 40)
    return folder


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("with_backups", [False, True])
def test_a_zeroed_page_costs_no_intact_game(forty_games, tmp_path, with_backups, part):
    assert try_pages(forty_games, tmp_path, with_backups, part, PARTS)["pages"] > 20
