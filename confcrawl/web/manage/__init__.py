"""The maintainer's pages. All but the sign-in page need a session, and their forms need its token."""

from fastapi import APIRouter, Depends

from confcrawl.web.manage import adding, correcting, removing, reviewing, runs, signing_in
from confcrawl.web.server.access import is_signed_in

_guarded = APIRouter(dependencies=[Depends(is_signed_in)])
for _module in (reviewing, adding, correcting, removing, runs):
    _guarded.include_router(_module.router)

ROUTERS = (signing_in.router, _guarded)
