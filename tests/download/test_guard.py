"""Private addresses are refused. Loopback servers stand in for them: 127.0.0.1 is allowed, 127.0.0.2 not."""

import socket

import pytest

from confcrawl.net.networks import AddressPolicy
from tests.support.pages import DATES, USUAL, home
from tests.support.web import redirect


def test_loopback_is_refused_by_address_and_by_name(confcrawl, serve):
    site = serve({"/": home(DATES)})
    del confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"]
    by_name = site.url.replace("127.0.0.1", "localhost")
    said = confcrawl("extract", site.url, by_name, status=1).stderr
    assert said.count("is not a public address; to crawl it, list it in CONFCRAWL_ALLOW_NETWORKS") == 2
    assert site.connections == 0


def test_nothing_that_a_page_does_reaches_a_refused_address(confcrawl, serve):
    private = serve({}, address="127.0.0.2")
    target = private.url
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.2", 0))
        udp.setblocking(False)
        body = f"""{DATES}<link rel=stylesheet href={target}/css><link rel=prefetch href={target}/prefetch>
        <link rel=preconnect href={target}><script src=/hop></script><iframe src={target}/frame></iframe>
        <a href=/hop>Important dates</a><a id=popup target=_blank href={target}/popup>x</a>
        <script type=speculationrules>{{"prefetch": [{{"source": "list", "urls": ["{target}/rules"]}}]}}</script>
        <script>fetch("{target}/fetch"); navigator.sendBeacon("{target}/beacon"); popup.click();
        new WebSocket("{target.replace("http", "ws")}/socket"); new EventSource("{target}/events");
        new Worker("/worker.js"); window.SharedWorker && new SharedWorker("/worker.js");
        const call = new RTCPeerConnection({{iceServers: [{{urls: "stun:127.0.0.2:{udp.getsockname()[1]}"}}]}});
        call.createDataChannel("x"); call.setLocalDescription(); setTimeout(() => {{}}, 1000);</script>"""
        site = serve(
            {"/": home(body), "/hop": redirect(f"{target}/hop"), "/worker.js": f"fetch('{target}/worker')"}
        )
        entry = serve({"/": redirect(target)})

        confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"] = "127.0.0.1/32"
        read, refused = confcrawl.records("extract", site.url, entry.url, status=1)
        assert (read["paper"], refused["paper"]) == (USUAL["paper"], None)
        assert private.connections == 0
        with pytest.raises(BlockingIOError):
            udp.recv(1)

    confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"] = "127.0.0.0/8"
    confcrawl("extract", site.url)
    assert {"/css", "/hop", "/fetch", "/socket", "/worker"} <= set(private.paths)  # so the page does try


def test_the_look_up_behind_a_connection_is_filtered_too(confcrawl, serve, names):
    private = serve({"/": home(DATES)}, address="127.0.0.2")
    names({"abc.test": "127.0.0.2 127.0.0.1"})
    confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"] = "127.0.0.1/32"
    said = confcrawl("extract", private.url.replace("127.0.0.2", "abc.test"), status=1).stderr
    assert "the connection was refused" in said
    assert private.connections == 0


@pytest.mark.parametrize(
    "address",
    "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.0.1 224.0.0.1 "  # noqa: SIM905
    ":: ::1 fc00::1 fe80::1 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::".split(),
)
def test_addresses_that_are_not_public(address):
    assert not AddressPolicy().permits(address)


def test_public_and_allowed_addresses():
    policy = AddressPolicy.parse(" 10.0.0.0/8, ::1,")
    assert all(
        map(policy.permits, ["93.184.216.34", "2606:2800:220:1::1", "10.9.9.9", "::ffff:10.0.0.1", "::1"])
    )
    assert not policy.permits("127.0.0.1")
