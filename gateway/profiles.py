"""Profiles share the journal, and each has its own people and rules."""

import json

from gateway.home import Home
from gateway.journal import events
from gateway.journal.transaction import Transaction
from governance.errors import SaysoError
from governance.proposal import Proposal


def require_same_profile(tx: Transaction, home: Home, proposal: Proposal) -> None:
    attempt = tx.value("SELECT detail FROM events WHERE proposal_id = ? AND kind = ?", proposal.id, events.Kind.ATTEMPT)
    profile = json.loads(attempt).get("profile") if attempt else home.profile
    if profile != home.profile:
        how = f"with `sayso -p {profile} approvals`" if profile else "without -p"
        raise SaysoError(f"{proposal.id} belongs to another profile. Decide it {how}.")
