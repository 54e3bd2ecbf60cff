import pytest

pytest.register_assert_rewrite("harness", "spec")


@pytest.fixture(scope="session")
def server():
    from harness import started
    with started("--workers", 2) as running:
        yield running
