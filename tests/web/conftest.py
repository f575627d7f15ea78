import pytest

from tests.support.forked import Forked
from web.app import create_app


@pytest.fixture
def server_class():
    """These tests are about the pages, and not about how the program starts."""
    return Forked


@pytest.fixture
def client(table):
    return create_app(table).test_client(use_cookies=False)
