"""The application: its routes, and what each request passes through."""

import hashlib
from urllib.parse import urlsplit

from fastapi import Depends, FastAPI
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.staticfiles import StaticFiles

from confcrawl import __version__
from confcrawl.store.sessions import LIFETIME
from confcrawl.web import manage
from confcrawl.web.api import feeds
from confcrawl.web.api import routes as api
from confcrawl.web.pages import routes as pages
from confcrawl.web.pages import suggesting
from confcrawl.web.pages.links import ASSETS
from confcrawl.web.server import refusals
from confcrawl.web.server.access import Gate, drop_ended_session
from confcrawl.web.server.safety import MOST_BODY_BYTES, SafetyMiddleware
from confcrawl.web.server.service import Service, takes_its_parameters


def create_app(service: Service, token: str, is_local: bool) -> FastAPI:
    # A slow derivation, so that a cookie cannot be used to guess the token quickly.
    secret = hashlib.pbkdf2_hmac("sha256", token.encode(), b"confcrawl session", 50_000).hex()
    sessions = Middleware(
        SessionMiddleware,
        secret_key=secret,
        session_cookie="confcrawl",
        max_age=int(LIFETIME.total_seconds()),
        path=service.root,
        https_only=urlsplit(service.site).scheme == "https",
    )
    app = FastAPI(
        title=service.title,
        description="Conference deadlines, each with the words that prove it. Made by confcrawl.",
        version=__version__,
        servers=[{"url": service.site.rstrip("/")}] if service.site else None,
        docs_url=None,  # these two would load scripts from other hosts
        redoc_url=None,
        redirect_slashes=False,
        middleware=[
            Middleware(SafetyMiddleware, service.site, is_local, refusals.refuse),
            Middleware(RequestBodyLimitMiddleware, MOST_BODY_BYTES),  # for a body with no Content-Length
            sessions,
        ],
    )
    app.state.service, app.state.gate = service, Gate(token)
    for router in (api.router, feeds.router):
        app.include_router(router, dependencies=[Depends(takes_its_parameters)])
    for router in (pages.router, suggesting.router, *manage.ROUTERS):
        app.include_router(router, dependencies=[Depends(drop_ended_session)], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=ASSETS))
    refusals.add_handlers(app)
    return app
