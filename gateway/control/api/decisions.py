"""The routes of an operator: read proposals, and vote as the token's owner."""

from typing import Final

from aiohttp import web

from gateway.approvals import votes
from gateway.approvals.viewing import as_it_stands, as_row, find
from gateway.control.access import Rejected, bearer, runtime_of
from gateway.control.api.body import read_body
from gateway.control.tokens import Kind
from gateway.journal import events, proposals
from gateway.journal.transaction import Transaction
from gateway.profiles import require_same_profile
from governance.chat_commands import SCOPES, Ballot
from governance.errors import SaysoError
from governance.proposal import Proposal

MOST_LISTED: Final = 200


async def listing(request: web.Request) -> web.Response:
    await bearer(request, (Kind.OPERATOR,))
    if (state := request.query.get("state", "pending")) not in ("pending", "all"):
        raise Rejected(400, "`state` must be pending or all.")

    def read(tx: Transaction) -> list[Proposal]:
        if state == "all":
            found = proposals.latest(tx, events.Kind.PROPOSED, MOST_LISTED)
        else:
            found = proposals.select(tx, f"{proposals.WAITING} ORDER BY created_at DESC LIMIT {MOST_LISTED}", tx.now)
        return [as_it_stands(proposal, tx.now) for proposal in found]

    return web.json_response({"proposals": [as_row(one) for one in await runtime_of(request).journal.read(read)]})


async def show(request: web.Request) -> web.Response:
    await bearer(request, (Kind.OPERATOR,))
    return web.json_response(as_row(await runtime_of(request).journal.read(_named, request.match_info["id"])))


async def approve(request: web.Request) -> web.Response:
    return await _vote(request, approve=True)


async def deny(request: web.Request) -> web.Response:
    return await _vote(request, approve=False)


async def _vote(request: web.Request, *, approve: bool) -> web.Response:
    token, runtime = await bearer(request, (Kind.OPERATOR,)), runtime_of(request)
    body = await read_body(request, "scope" if approve else "reason")
    scope, reason = body.line("scope", 20, "once"), body.text("reason", 2000, "")
    if scope not in SCOPES:
        raise body.wrong("scope", "must be once, session or always")

    def cast(tx: Transaction) -> Proposal | votes.Refused:
        proposal = _named(tx, request.match_info["id"])
        try:
            require_same_profile(tx, runtime.home, proposal)
        except SaysoError as error:
            raise Rejected(409, str(error)) from None
        ballot = Ballot(proposal.id, approve, scope, reason)
        try:
            return votes.cast(tx, runtime.settings, ballot, token.owner, f"api:{token.name}")
        except votes.Refused as refusal:
            return refusal

    if isinstance(outcome := await runtime.journal.write(cast), votes.Refused):
        raise Rejected(409, str(outcome))
    return web.json_response(as_row(outcome))


def _named(tx: Transaction, proposal_id: str) -> Proposal:
    try:
        return as_it_stands(find(tx, proposal_id), tx.now)
    except votes.Refused as missing:
        raise Rejected(404, str(missing)) from None
