"""The real `confcrawl serve`, and a plain HTTP client for it."""

import json
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode

import lxml.html


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def html(self):
        return lxml.html.fromstring(self.text)

    @property
    def words(self):
        return " ".join(self.html.text_content().split())


def _cookie(answer):
    return answer.headers["Set-Cookie"].partition(";")[0]


class Server:
    def __init__(self, program, *options):
        self.program, self._process = program, program.start("serve", "--port", 0, *options)
        said = self._process.stderr.readline()
        assert said.startswith("Serving"), said + self._process.stderr.read()
        self.url = said.split()[-1].rstrip("/")
        self.token = (program.home / "web-token").read_text().strip()
        self.cookie = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        assert self.token not in self.program.finish(self._process).stderr

    def request(self, method, path, body=None, **headers):
        headers = {name.replace("_", "-"): text for name, text in headers.items()}
        client = HTTPConnection(self.url.removeprefix("http://"), timeout=120)
        try:
            client.request(method, path.removeprefix(self.url), body, {"Cookie": self.cookie} | headers)
            response = client.getresponse()
            return Answer(response.status, response.headers, response.read().decode())
        finally:
            client.close()

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def post(self, path, fields, **headers):
        kind = "application/x-www-form-urlencoded"
        return self.request("POST", path, urlencode(fields), Content_Type=kind, **headers)

    def extract(self, site, **headers):
        headers = {"Authorization": f"Bearer {self.token}", "Content_Type": "application/json"} | headers
        return self.request("POST", "/api/extract", json.dumps(site), **headers)

    def sign_in(self):
        answer = self.post("/manage/sign-in", {"token": self.token})
        self.cookie = _cookie(answer)
        return answer

    def follow(self, redirect):
        return self.get(redirect.headers["Location"].partition("#")[0], Cookie=_cookie(redirect))

    def form(self, path):
        """The fields of the page's last form, as a browser would send them."""
        return dict(self.get(path).html.forms[-1].form_values())

    def ids(self, path):
        return [item["id"] for item in self.get(path).json["items"]]
