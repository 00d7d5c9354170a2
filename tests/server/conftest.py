import pytest

from tests.server.site import Site
from webapp.scenarios import samples


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.store.close()


@pytest.fixture
def key(site):
    """The host's, at a new table."""
    return site.tables.start(samples()["the-ford"])
