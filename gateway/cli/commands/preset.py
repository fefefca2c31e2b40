"""`sayso preset`."""

import click

from gateway import presets


@click.command("preset")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Print a level's settings, an identity or the Slack manifest. With no NAME, list them.

    `sayso init --preset NAME` starts a new home from a level's settings.
    """
    if name:
        click.echo(presets.read(name), nl=False)
        return
    names = presets.shipped()
    for each in names:
        title = presets.read(each).partition("\n")[0].removeprefix("# ")
        click.echo(f"{each:{max(map(len, names))}}  {title}")
