from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from confcrawl.web import access
from confcrawl.web.access import Form
from confcrawl.web.service import Served, Service

router = APIRouter()


def sign_in_page(request: Request, wanted: str, refusal: HTTPException | None = None) -> Response:
    """It stands in for the page that is `wanted`, and leads back to it."""
    service: Service = request.app.state.service
    refusal = refusal or HTTPException(401, "", {"WWW-Authenticate": "Bearer"})
    page = service.page(
        request, "manage/sign_in.html", refusal.status_code, wanted=wanted, fault=refusal.detail
    )
    page.headers.update(refusal.headers or {})
    return page


@router.get("/manage/sign-in")
def come_back(request: Request, service: Served) -> Response:
    """A browser is left at this address after a wrong token."""
    return service.onward(request, service.links(request).to("manage"))


@router.post("/manage/sign-in")
def sign_in(
    request: Request, service: Served, form: Annotated[dict[str, str], Depends(access.form_fields)]
) -> Response:
    wanted = form.get("wanted", "")
    try:
        access.sign_in(request, form.get("token", ""))
    except HTTPException as refusal:
        return sign_in_page(request, wanted, refusal)
    path = quote(wanted[1:]) if wanted.startswith("/manage/") else "manage"
    return service.onward(request, service.links(request).to(path))


@router.post("/manage/sign-out")
def sign_out(request: Request, service: Served, form: Form) -> Response:
    request.session.clear()
    return service.onward(request, service.root)
