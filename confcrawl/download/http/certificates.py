"""Certificates are checked as a browser checks them, except those of the hosts in UNVERIFIED_HOSTS."""

import asyncio
import logging
import re
import ssl
from functools import cache
from pathlib import Path
from typing import Any

import certifi
from cryptography import x509
from cryptography.hazmat.primitives.serialization import pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID
from OpenSSL import crypto
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http.request import NO_CALLBACK
from twisted.internet.ssl import Certificate, optionsForClientTLS, trustRootFromCertificates
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer

from confcrawl.configuration import unverified_hosts
from confcrawl.download.http.connections import connect, tunnel
from confcrawl.download.http.guard import Guard
from confcrawl.scrapy_internals import tls_options, unverified_tls

logger = logging.getLogger(__name__)

_PEM = re.compile(rb"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)
_MOST_MISSING = 3
_SEARCH_SECONDS = 15
_ISSUER_REQUEST = {
    "download_slot": "(certificates)",  # the site's own slot is taken by the request that waits for this
    "download_maxsize": 100_000,
    "dont_obey_robotstxt": True,
    "dont_redirect": True,
}


@cache
def _roots() -> list[crypto.X509]:
    """Mozilla's, since Python finds none on macOS, and the system's, where a company adds its own."""
    files = filter(None, (certifi.where(), ssl.get_default_verify_paths().cafile))
    texts = {b"".join(pem.split()): pem for name in files for pem in _PEM.findall(Path(name).read_bytes())}
    return [crypto.load_certificate(crypto.FILETYPE_PEM, pem) for pem in texts.values()]


@implementer(IPolicyForHTTPS)
class CertificatePolicy:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._guard = crawler, Guard.from_settings(crawler.settings)
        self._is_checking = crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES")
        self._exceptions = unverified_hosts(crawler.settings)
        self._options = tls_options(crawler)
        self._intermediates: dict[tuple[str, int], list[crypto.X509]] = {}

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        host = hostname.decode("ascii").lower()
        if host in self._exceptions or not self._is_checking:
            return unverified_tls(hostname, port)
        known = [*_roots(), *self._intermediates.get((host, port), ())]
        trust = trustRootFromCertificates(list(map(Certificate, known)))  # type: ignore[no-untyped-call]
        return optionsForClientTLS(host, trust, extraCertificateOptions=self._options)

    async def complete_chain(self, host: str, port: int) -> bool:
        """Fetches the certificates that the server left out (RFC 5280, 4.2.2.1). True if there were any."""
        if (host, port) in self._intermediates:
            return False
        self._intermediates[host, port] = []
        try:
            async with asyncio.timeout(_SEARCH_SECONDS):
                chain = [await self._servers_own(host, port)]
                while len(chain) <= _MOST_MISSING and not _leads_to_a_root(chain):
                    chain.append(await self._issuer_of(chain[-1]))
        except Exception as error:
            logger.debug("The certificates that %s leaves out were not found: %r", host, error)
            return False
        # They came over plain HTTP, so they count only if a root vouches for them.
        if _leads_to_a_root(chain):
            self._intermediates[host, port] = list(map(crypto.X509.from_cryptography, chain[1:]))
        return bool(self._intermediates[host, port])

    async def _servers_own(self, host: str, port: int) -> x509.Certificate:
        """By a bare handshake: nothing is sent or read."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        streams = await connect(self._guard, host, port)
        writer = streams[1]
        try:
            if self._guard.proxy:
                await tunnel(self._guard.proxy, streams, host, port)
            await writer.start_tls(context, server_hostname=host)
            return x509.load_der_x509_certificate(writer.get_extra_info("ssl_object").getpeercert(True))
        finally:
            writer.transport.abort()

    async def _issuer_of(self, certificate: x509.Certificate) -> x509.Certificate:
        url, *_ = (
            place.access_location.value
            for place in certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value
            if place.access_method == AuthorityInformationAccessOID.CA_ISSUERS
            and str(place.access_location.value).startswith("http://")
        )
        response = await self._crawler.engine.download_async(Request(url, NO_CALLBACK, meta=_ISSUER_REQUEST))
        if _PEM.search(response.body):
            return x509.load_pem_x509_certificate(response.body)
        try:
            return x509.load_der_x509_certificate(response.body)
        except ValueError:
            bundle = pkcs7.load_der_pkcs7_certificates(response.body)
            return {each.subject: each for each in bundle}[certificate.issuer]


def _leads_to_a_root(chain: list[x509.Certificate]) -> bool:
    store = crypto.X509Store()
    for root in _roots():
        store.add_cert(root)
    leaf, *others = map(crypto.X509.from_cryptography, chain)
    try:
        verified = crypto.X509StoreContext(store, leaf, others).get_verified_chain()
    except crypto.X509StoreContextError:
        return False
    return [each.to_cryptography() for each in verified[: len(chain)]] == chain  # so none is a stowaway
