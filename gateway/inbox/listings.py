"""Lists of proposals for a chat."""

from collections.abc import Iterator, Sequence
from typing import Final

from governance.document import Block, Moment, Span, paragraph
from governance.proposal import Proposal
from governance.visible import visible
from governance.wording import shorten

LONGEST_LIST: Final = 20


def pending_list(pending: Sequence[Proposal]) -> Iterator[Block]:
    for proposal in pending[:LONGEST_LIST]:
        more = f" and {len(proposal.steps) - 1} more" if len(proposal.steps) > 1 else ""
        id = Span(proposal.id, code=True)
        command = Span(shorten(visible(proposal.steps[0].subject), 120), code=True)
        yield paragraph(id, f" · {proposal.effect} · expires ", Moment(proposal.deadline), "\n", command, more)
    if len(pending) > LONGEST_LIST:
        yield paragraph(f"And {len(pending) - LONGEST_LIST} more.")
