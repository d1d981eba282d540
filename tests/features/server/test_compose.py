"""compose.yaml with the manual's .env file, without Docker."""

import re

import pytest
import yaml

from rookready.base.config import Config
from tests.support.servers import ROOT

MANUAL = (ROOT / "docs/server.md").read_text()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


def manuals_env_file():
    """Compose takes a value literally only if all of it is in single quotes."""
    lines = re.search(r"```dotenv\n(.*?)```", MANUAL, re.S)[1].splitlines()
    return dict(re.fullmatch(r"(\w+)='([^']*)'", line).groups() for line in lines)


def environment_of(service):
    values = manuals_env_file()
    return {
        name: re.sub(r"\$\{(\w+)[^}]*\}", lambda variable: values.get(variable[1], ""), text)
        for name, text in SERVICES[service]["environment"].items()
    }


@pytest.mark.parametrize("service", ["app", "worker"])
def test_awkward_passwords_and_senders_arrive_whole(service, monkeypatch):
    environment = environment_of(service)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    config = Config.from_environment()
    assert (config.database().host, config.database().password) == ("database", None)
    assert environment["PGPASSWORD"] == environment_of("database")["POSTGRES_PASSWORD"]
    assert environment["PGPASSWORD"] == "choose $omething/l@ng"
    assert (config.mailer.host, config.mailer.user) == ("mail.example.org", "chess@example.org")
    assert config.mailer.password == "its pa$$word #1"
    assert config.mailer.sender == '"North End Chess, Juniors" <chess@example.org>'


@pytest.mark.parametrize("service", ["app", "worker"])
def test_every_setting_in_the_manual_is_passed_on(service):
    settings = set(re.findall(r"ROOKREADY_[A-Z_]+", MANUAL))
    # The image sets the data folder, and only `serve` connects phones.
    assert settings - set(environment_of(service)) == {"ROOKREADY_DATA_DIR", "ROOKREADY_PHONES_ADDRESS"}


def test_the_database_has_minutes_for_its_first_start():
    assert re.fullmatch(r"[1-9][0-9]*m", SERVICES["database"]["healthcheck"]["start_period"])
