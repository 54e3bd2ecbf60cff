import pytest

pytest.register_assert_rewrite("harness", "spec", "stores")


@pytest.fixture(scope="session")
def server():
    from harness import started
    with started("--workers", 2) as running:
        yield running


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    import stores
    with (stores.Sqlite if request.param == "sqlite" else stores.Redis)(tmp_path) as running:
        yield running
