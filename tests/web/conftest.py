import pytest

from tests.web.serving import Api, site_in


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    return Api(site_in(tmp_path_factory.mktemp("play")))
