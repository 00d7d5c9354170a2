"""The names by which this server may be reached, and the links that it hands out."""

import ipaddress
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import segno
from werkzeug.wrappers import Response

from webapp.engine.fields import Json


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _as_ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return address.is_loopback if (address := _as_ip(name)) else f".{name}".endswith(".localhost")


@dataclass(frozen=True)
class Addresses:
    public: Sequence[str] = ()
    """Addresses of the lobby that other devices can use, the best first. Each ends in a slash."""
    is_on_lan: bool = False

    def _knows_host(self, host: str) -> bool:
        """Another site can point its own name at this server, but cannot pass for a bare IP address."""
        name = _host_name(host)
        is_named = name in {urlsplit(url).hostname for url in self.public}
        return is_named or _is_loopback(name) or (self.is_on_lan and _as_ip(name) is not None)

    def _knows_origin(self, origin: str, host: str) -> bool:
        return origin.partition("://")[2].lower() in {
            host.lower(),
            *(urlsplit(url).netloc.lower() for url in self.public),
        }

    def guard(self, app: WSGIApplication) -> WSGIApplication:
        """Stands outside Flask, so that it covers the sockets too."""

        def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            host, origin = environ.get("HTTP_HOST", ""), environ.get("HTTP_ORIGIN")
            if self._knows_host(host) and (origin is None or self._knows_origin(origin, host)):
                return app(environ, start_response)
            advice = "If the address is your own, start Hexplain with it as --url."
            refusal = Response(f"Hexplain does not answer to this address or site. {advice}\n", 403)
            return refusal(environ, start_response)

        return guarded

    def is_reachable(self, lobby: str) -> bool:
        """Whether an invitation can work on another device."""
        return bool(self.public) or not _is_loopback(_host_name(lobby.split("/")[2]))

    def invitation(self, lobby: str, key: str) -> Json:
        """A browser on this computer cannot tell others its own address."""
        base = self.public[0] if self.public and _is_loopback(_host_name(lobby.split("/")[2])) else lobby
        link = f"{base}t/{key}"
        return {
            "key": key,
            "link": link,
            "qr": segno.make(link, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True),
        }
