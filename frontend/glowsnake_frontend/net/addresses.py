"""Addresses: as a player types them, as a host listens on them, and as a lobby shows them."""

import errno
import ipaddress
import re
import socket
import unicodedata

import ifaddr

from glowsnake import GlowsnakeError, printable
from glowsnake_frontend.net import PORT
from glowsnake_frontend.text.language import tr

_ADDRESS = re.compile(
    r"(?:ws://)?(?:\[(?P<six>[\w:.%-]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?/?"
    r"|(?P<bare>[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%-]*)"
)
# Linux and macOS give an adapter a short name, and Windows its maker's description.
_VIRTUAL = re.compile(r"docker|br-|virbr|veth|vmnet|vboxnet|bridge|utun|Hyper-V|VirtualBox|VMware")


def parse(text: str) -> tuple[str, int]:
    """The host and port of `HOST:PORT`. The port may be left out."""
    plain = re.sub(r"\s*:\s*", ":", unicodedata.normalize("NFKC", text).strip())
    found = _ADDRESS.fullmatch(plain) if len(plain) < 300 else None
    if not found or not 0 < (port := int(found["port"] or PORT)) < 2**16:
        raise GlowsnakeError(
            tr(
                '"{typed}" is not an address.'
                " Give HOST:PORT, as the host's lobby shows it, such as {example}.",
                typed=printable(text[:60]),
                example=f"192.168.1.20:{PORT}",
            )
        )
    return found["six"] or found["host"] or found["bare"], port


def written(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listen(bind: str | None, port: int) -> socket.socket:
    """Open a listening socket on one address, or with None on all of the machine's."""
    try:
        if bind is not None:
            bind = bind.strip().strip("[]")
            family = socket.AF_INET6 if ":" in bind else socket.AF_INET
            if not bind:  # the system would read this as every address
                raise GlowsnakeError("The address to listen on is empty.")
            return socket.create_server((bind, port), family=family)
        if socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        return socket.create_server(("", port))
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            why = tr(
                "Port {port} is in use. Close the other game, or choose another with --port.",
                port=str(port),
            )
        elif number == errno.EACCES:
            why = tr(
                "This account may not use port {port}. Choose another with --port.", port=str(port)
            )
        elif bind:
            why = tr(
                'Cannot listen on "{address}": it is no address of this machine.',
                address=printable(bind[:60]),
            )
        else:
            why = tr("Cannot listen on port {port}: {reason}", port=str(port), reason=str(error))
        raise GlowsnakeError(why) from None


def reachable(listener: socket.socket) -> list[str]:
    """The addresses to give guests, likeliest first. Finding them sends and looks up nothing."""
    host, port = listener.getsockname()[:2]
    if not ipaddress.ip_address(host).is_unspecified:
        return [written(host, port)]
    found = []
    for adapter in ifaddr.get_adapters():
        for text in (each.ip for each in adapter.ips):
            if isinstance(text, str) and not (ip := ipaddress.IPv4Address(text)).is_loopback:
                unlikely = ip.is_link_local or bool(_VIRTUAL.match(str(adapter.nice_name)))
                found.append((unlikely, not ip.is_private, text))
    ranked = [text for _, _, text in sorted(found, key=lambda entry: entry[:2])]
    return [written(text, port) for text in ranked or ["127.0.0.1"]]
