import pytest

pytest.register_assert_rewrite("harness", "spec", "stores")


@pytest.fixture(scope="session", autouse=True)
def private_cache_folder(tmp_path_factory):
    """No program that a test starts may use the cache of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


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
