import pytest

from companion.games.specter_ops.boards import COLD_HARBOUR
from tests.support.server import CODE


@pytest.mark.parametrize(
    ("name", "encoding"), [("Гавань", "cp1251"), ("Café", "cp1252"), ("Dock", "utf-16-le")]
)
def test_a_board_in_another_encoding_is_refused_with_what_to_do(client, name, encoding):
    text = COLD_HARBOUR.replace("Cold Harbour", name)
    assert client.post(f"/boards/read?code={CODE}", data=text.encode()).json["name"] == name
    refusal = client.post(f"/boards/read?code={CODE}", data=text.encode(encoding))
    assert refusal.status_code == 422
    assert "Save it as UTF-8" in refusal.text
