"""`glowsnake serve`."""

import logging

import click

from glowsnake import printable
from glowsnake_frontend.cli.flags import Flags, mod_flags


@click.command()
@click.argument("ai")
@click.option("--bind", metavar="ADDRESS", default="127.0.0.1", help="Default: 127.0.0.1.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0: any free one."
)
@mod_flags
def serve(flags: Flags, ai: str, bind: str, port: int) -> None:
    """Offer an AI as a Battlesnake bot, until Ctrl+C."""
    from glowsnake_frontend.bots import position, server
    from glowsnake_frontend.net import addresses

    catalog = flags.load()
    chosen = catalog.get("ai", ai)
    position.api_rulesets(catalog)  # fail now if there is none
    # A request that is not HTTP gets a 400, and is no reason for a traceback here.
    logging.getLogger("aiohttp.server").addFilter(server.is_our_fault)
    with addresses.listen(bind, port) as listener:
        address = addresses.written(*listener.getsockname()[:2])
        click.echo(printable(f"Serving {chosen.id} at http://{address}"), err=True)
        server.serve(catalog, chosen.id, listener)
