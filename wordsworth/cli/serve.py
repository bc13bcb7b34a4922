"""wordsworth serve"""

import os
import sys
import threading
import webbrowser

import click

from wordsworth.cli.options import clean_as_given, option_group, word_options
from wordsworth.cli.rule_options import HOUSE_OPTIONS
from wordsworth.errors import import_extra
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.house import with_house_words
from wordsworth.session.menu import Menu, Order

USUAL_HOST, USUAL_PORT = "127.0.0.1", 8025


def _menu(
    lexicon: Lexicon,
    allow: tuple[str, ...],
    exclude: tuple[str, ...],
    exclude_file: tuple[str, ...],
) -> Menu:
    clean = clean_as_given() is not False
    return Menu(
        with_house_words(
            lexicon, clean=clean, allow=allow, exclude=exclude, exclude_file=exclude_file
        )
    )


@click.command("serve")
@click.option(
    "--host",
    default=USUAL_HOST,
    metavar="HOST",
    help="0.0.0.0 lets in other devices on a home network. By default, only this computer.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    metavar="PORT",
    help=f"Default: {USUAL_PORT}; 0 takes any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@option_group("menu", _menu, *HOUSE_OPTIONS, word_options)
def command(host: str, port: int, no_browser: bool, menu: Menu) -> None:
    """Play in a browser, against the computer or with friends on their own devices."""
    for module in ("starlette", "uvicorn", "ifaddr", "segno"):
        import_extra(module, "web")
    from wordsworth.web.addresses import Site, listen
    from wordsworth.web.app import Server

    menu.rules(Order())  # refuses a list that has no word to score
    with listen(host, port) as listener:
        site = Site.of(host, listener)
        server = Server(menu, site)
        print(f"Play at {site.own_url}")
        if site.friends_url:
            print(f"Friends on your network can reach it at {site.friends_url}")
        elif site.bound.is_loopback:
            print("Only this computer can reach it. For a home network, add --host 0.0.0.0")
        print("Every move is saved. Ctrl-C stops the server.", flush=True)
        if not no_browser and _may_have_a_window():
            # Some browsers' commands return only when the browser is closed.
            threading.Thread(target=webbrowser.open, args=[site.own_url], daemon=True).start()
        server.run([listener])


def _may_have_a_window() -> bool:
    """Without one, `webbrowser` would start a text browser, which takes over the terminal."""
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, settings))
