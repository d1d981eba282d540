"""A script written for the release can go on calling every command as it did."""

import click
import pytest

from rookready.cli import main
from tests.released.installation import released_json, released_lines

COMMANDS = released_json("commands.json")


def find_command(words):
    command = main
    for word in words.split()[1:]:
        command = command.get_command(click.Context(command), word)
        assert command is not None, f"{words} is gone"
    return command


def parameters_of(command):
    """Options by each of their flags, and arguments by their place."""
    found = {}
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        found[f"argument {place}"] = argument
    for option in command.params:
        if isinstance(option, click.Option):
            found |= dict.fromkeys(option.opts + option.secondary_opts, option)
    return found


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_accepts_what_it_did(words):
    released, present = COMMANDS[words], parameters_of(find_command(words))
    assert [name for name in released if name not in present] == []
    for name, parameter in present.items():
        was = released.get(name, {})
        assert was.get("required") or not parameter.required, f"{name} has become required"
    for name, was in released.items():
        parameter = present[name]
        assert parameter.type.name == was["type"], name
        if name.startswith("argument"):
            assert parameter.name == was["holds"], name
        if "choices" in was:
            assert set(was["choices"]) <= set(parameter.type.choices), name
        if "default" in was:
            assert parameter.default == was["default"], name
        if "repeats" in was:
            assert parameter.multiple or parameter.nargs == -1, name


@pytest.mark.slow
def test_every_released_plugin_setting_is_kept_and_can_be_set(open_released):
    club = open_released("database", "sqlite")
    listed = club.run("plugin list --club north").stdout
    present = {line.split("\t")[0]: line.split("\t") for line in listed.splitlines()}
    for line in released_lines("plugins.txt"):
        name, state, title, settings = line.split("\t")
        assert present[name][:3] == [name, state, title]
        assert set(settings.split()) <= set(present[name][3].split())
        options = " ".join(f"--set {setting}" for setting in settings.split())
        club.run(f"plugin enable {name} --club south {options}")
    assert club.run("plugin list --club south").stdout == listed
