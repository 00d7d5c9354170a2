"""`hexplain serve`."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from webapp.cli.files import FILE, BadInput, load
from webapp.engine.model.errors import Refusal

DEFAULT_PORT = 8437


def _check_urls(_context: click.Context, _parameter: click.Parameter, urls: Sequence[str]) -> list[str]:
    for url in urls:
        if not re.fullmatch(r"https?://(?:[\w.-]|[^\x00-\x7f])+(:\d+)?(/[^\s?#]*)?", url):
            raise click.BadParameter(f"{url} is not an address like https://example.org/hexplain/")
    return [url.rstrip("/") + "/" for url in urls]


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes a free one.",
)
@click.option(
    "--data", type=FILE, metavar="DIR", help="Where tables are kept.  [default: your user data folder]"
)
@click.option("--lan", is_flag=True, help="Let devices on your network join, and print a QR code.")
@click.option(
    "--url",
    "urls",
    multiple=True,
    callback=_check_urls,
    help="Where a proxy or a host name serves the lobby.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--new-owner-key", is_flag=True, help="Replace the owner's link, and every host's link.")
def serve(
    file: Path | None,
    port: int,
    data: Path | None,
    lan: bool,
    urls: list[str],
    no_browser: bool,
    new_owner_key: bool,
) -> None:
    """Serve the lobby, or start a table from FILE."""
    from webapp.server import processes

    processes.prepare()  # The workers' code loads while the server's does.
    from webapp.server.launcher import ServeOptions, launch  # The other commands start faster without Flask.

    scenario = load(file) if file else None
    try:
        launch(scenario, ServeOptions(port, data, lan, urls, not no_browser, new_owner_key, file))
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None
