import io

import pytest

from tests.faults.odd_requests import MOMENTS, one_setup_a_game, pester, routes_of
from web.app import create_app
from web.guard import BODY_LIMIT, SEALED_LIMIT


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("setup", one_setup_a_game(), ids=lambda setup: setup.game.name)
def test_nonsense_is_never_a_fault_and_a_refusal_changes_nothing(setup, moment, tmp_path, caplog):
    statuses = {status for status, _ in pester(tmp_path, setup, moment, rounds=1)}
    assert statuses >= {200, 204, 400, 401, 403, 404, 409, 422}
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_a_body_past_the_limit_is_refused_unread_on_every_route(table):
    app = create_app(table)
    for method, path in routes_of(app):
        limit = SEALED_LIMIT if path == "/machine/sealed" else BODY_LIMIT
        body = io.BytesIO(b" " * (limit + 1))
        assert app.test_client().open(path, method=method, input_stream=body).status_code == 413
        assert body.tell() == 0
