"""The names by which this server may be reached, and the links that it hands out."""

import ipaddress
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import idna
import segno
from werkzeug.wrappers import Response

from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json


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


def _as_browsers_write(url: str) -> str:
    """With its host in lower-case ASCII, and no port if it is the usual one."""
    try:
        parts = urlsplit(url)
        name, port = parts.hostname or "", parts.port
        name = name if name.isascii() else idna.encode(name, uts46=True).decode()
    except ValueError:
        raise Refusal(f"--url {url} has a host name or a port that a browser would not accept.") from None
    is_usual = port in (None, {"http": 80, "https": 443}[parts.scheme])
    return parts._replace(netloc=name if is_usual else f"{name}:{port}").geturl()


class CookieScope(NamedTuple):
    path: str = "/"
    secure: bool = False
    domain: str | None = None


class Addresses:
    """Each address is the lobby's, and ends in a slash."""

    def __init__(self, urls: Sequence[str] = (), is_on_lan: bool = False, on_lan: Sequence[str] = ()) -> None:
        self._urls, self.is_on_lan = [_as_browsers_write(url) for url in urls], is_on_lan
        self.public = [*self._urls, *on_lan]
        """Those that other devices can use, the best first."""

    @property
    def is_shared(self) -> bool:
        """Whether strangers may come. A request's source tells nothing, as a proxy is on loopback too."""
        return self.is_on_lan or bool(self.public)

    def cookie_scopes(self, host: str) -> list[CookieScope]:
        name, urls = _host_name(host), [urlsplit(url) for url in self._urls]
        is_direct = _is_loopback(name) or _as_ip(name) is not None
        named = [url for url in urls if (url.netloc == host if is_direct else url.hostname == name)]
        scopes = sorted({CookieScope(url.path, url.scheme == "https") for url in named or urls}, reverse=True)
        if named:
            return scopes
        # This may be a proxy that hides the browser's Host. A browser there refuses a cookie for this domain.
        return [*scopes, CookieScope(domain=name if urls else None)]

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
