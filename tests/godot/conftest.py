import pytest


@pytest.fixture(scope="session", autouse=True)
def private_editor_settings(tmp_path_factory):
    """Keeps the tests' editors away from the settings of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield
