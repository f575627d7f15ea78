import pytest

from web.app import create_app


@pytest.fixture
def client(table):
    return create_app(table).test_client(use_cookies=False)
