"""`python -m rookready.cli.translations`. It is for developers and translators, so `rookready` doesn't list it."""

from pathlib import Path

import click
from babel import Locale, UnknownLocaleError

from rookready.base import marked_text
from rookready.base.translation import ENGLISH, languages


@click.command()
@click.argument("codes", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and list what is missing or wrong.")
@click.option(
    "--plugin",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The package folder of a plugin, in place of Rook Ready and its own plugins.",
)
def translations(codes: tuple[str, ...], check: bool, plugin: Path | None) -> None:
    """Bring the catalogues up to date with the marked text: those of the languages CODES, or of all."""
    for code in codes:
        try:
            is_known = str(Locale.parse(code)) == code
        except (ValueError, UnknownLocaleError):
            is_known = False
        if not is_known or code == ENGLISH:
            raise click.UsageError(f"{code} isn't the code of another language, such as it or pt_BR.")
    parts = [marked_text.plugin_part(plugin)] if plugin else marked_text.project_parts()
    has_faults = False
    for code in codes or [code for code in languages() if code != ENGLISH]:
        if not check:
            for part in parts:
                marked_text.update(part, code)
        faults = [fault for part in parts for fault in marked_text.faults(part, code)]
        if check and faults:
            click.echo("\n".join(faults))
            has_faults = True
        click.echo(f"{code}: {len(faults)} of {sum(len(part.texts) for part in parts)} texts need work.")
    if has_faults:
        raise SystemExit(1)


if __name__ == "__main__":
    translations()
