from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from confcrawl.store import sessions
from confcrawl.web.server.access import Form, NotSignedIn
from confcrawl.web.server.service import Served, Service

router = APIRouter()

_SIGN_IN = "/manage/sign-in"


def sign_in_page(request: Request, lack: NotSignedIn) -> Response:
    """Show the sign-in form. It leads back to the requested page, or resubmits the form that was sent."""
    service: Service = request.app.state.service
    path, fields = request.scope["path"], lack.fields
    if request.method == "GET":
        path, fields = _SIGN_IN, {"wanted": path}
    action = f"{service.root}{quote(path[1:])}?{request.url.query}".removesuffix("?")
    shown = {"action": action, "fields": fields, "is_unsaved": path != _SIGN_IN, "fault": lack.refusal.detail}
    page = service.page(request, "manage/sign_in.html", lack.refusal.status_code, **shown)
    page.headers.update(lack.refusal.headers or {})
    return page


@router.get("/manage/")
@router.get(_SIGN_IN)
def come_back(request: Request, service: Served) -> Response:
    return service.onward(request, service.links(request).to("manage"))


@router.post(_SIGN_IN)
def sign_in(request: Request, service: Served, form: Form) -> Response:
    wanted = form.get("wanted", "")
    path = quote(wanted[1:]) if wanted.startswith("/manage/") else "manage"
    return service.onward(request, service.links(request).to(path))


@router.post("/manage/sign-out")
def sign_out(request: Request, service: Served) -> Response:
    service.database.run(sessions.end, request.session.get("form_token", ""))
    request.session.clear()
    return service.onward(request, service.root)
