"""Who is behind a host, by the public suffix list."""

from urllib.parse import urlsplit

from tldextract import TLDExtract

from confcrawl.net.urls import site_of

# With the list that the package ships, so that nothing is downloaded. By it, github.io has many owners.
_DOMAINS = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def owner(url: str) -> str:
    """The part of its host that somebody has registered."""
    host = urlsplit(url).hostname or ""
    parts = _DOMAINS(host)
    if parts.ipv4 or ":" in host:
        return site_of(url)
    return parts.top_domain_under_public_suffix or ".".join(host.rstrip(".").split(".")[-2:])


def provider(url: str) -> str:
    """The service whose customers each get a host, such as github.io. Empty for any other host."""
    parts = _DOMAINS(urlsplit(url).hostname or "")
    return parts.suffix if parts.is_private else ""
