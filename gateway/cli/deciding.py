"""Printing and deciding proposals from a shell."""

import click

from adapters.chat.console.drawing import drawn
from gateway import locks, shell_user
from gateway.approvals import votes
from gateway.approvals.viewing import find
from gateway.cli.journal import open_journal
from gateway.home import Home
from gateway.journal.database import GATEWAY
from gateway.journal.rows import Session, worker_for
from gateway.profiles import require_same_profile
from governance import card
from governance.chat_commands import Ballot
from governance.proposal import Proposal, State
from governance.visible import visible


def print_card(proposal: Proposal) -> None:
    click.echo(drawn(card.render(proposal, card.Audience("sayso approvals ", {})), framed=True), nl=False)


def decide(home: Home, ballot: Ballot) -> None:
    account, outcome = shell_user.account(), None
    with open_journal(home, write=True) as (tx, settings):
        proposal = find(tx, ballot.proposal_id)
        require_same_profile(tx, home, proposal)
        worker = worker_for(tx.get(Session, proposal.session_id).place)
        is_served = locks.is_served(tx, home, worker)
        try:
            voter = shell_user.operator(settings)
            proposal = votes.cast(tx, settings, ballot._replace(proposal_id=proposal.id), voter, account)
        except votes.Refused as refusal:
            outcome = refusal
    if outcome:
        raise outcome
    if not ballot.approve:
        click.echo(visible(card.summary(proposal)))
        return
    print_card(proposal)
    if proposal.state is State.APPROVED and not is_served:
        who, start = ("No gateway is running", "gateway") if worker == GATEWAY else ("Its chat has closed", "chat")
        click.echo(f"{who}, so it has not started. It runs if `sayso {start}` starts in time, and lapses otherwise.")
