from companion.table.seating.evening import HOST_PAD
from tests.support.server import CODE
from tests.support.tables import play_until, seat


def test_pages_follow_the_theme_and_a_past_game_keeps_its_own(client, table):
    def page(path):
        return client.get(f"{path}?code={CODE}").text

    seat(table)
    table.play.start(HOST_PAD, options={"avalon_names": True})
    play_until(table)
    assert "Good wins" in page("/table")
    table.play.start(HOST_PAD, options={"avalon_names": False})
    play_until(table)
    assert "The Resistance wins" in page("/table")
    assert "Quest 1 complete" in page("/history/1")
    assert "Mission 1 complete" in page("/history/2")
