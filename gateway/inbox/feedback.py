"""/feedback and /incident: how people tell the journal what came of the agent's work."""

from typing import Final

from adapters.chat.protocol import Message
from gateway.approvals import copies
from gateway.inbox.visit import Visit
from gateway.journal import events, proposals
from gateway.journal.events import Kind
from gateway.journal.rows import Line
from gateway.trust import ceilings
from gateway.trust.patrol import hold_to_accuracy
from governance.chat_commands import split_word
from governance.document import Span, paragraph
from governance.promotion import Rating, level_below
from governance.settings import Level
from governance.visible import visible
from governance.wording import listing, shorten

LONGEST_TEXT: Final = 2000
_STRANGER: Final = "Only the team's own people can do that."


def rate(visit: Visit[Message], text: str) -> str:
    word, comment = split_word(text.replace("false alarm", "false-alarm", 1))
    word = word.lower().replace("_", "-").strip(".,:!")
    if not visit.is_known:
        return _STRANGER
    if word not in list(Rating):
        return f"Try {visit.typed('feedback')} {listing(Rating, 'or')}. A comment may follow."
    comment = shorten(visit.tx.mask(comment), LONGEST_TEXT)
    return _rate_card(visit, comment) if word == Rating.UNNEEDED else _rate_answer(visit, Rating(word), comment)


def report_incident(visit: Visit[Message], text: str) -> str:
    tx, surface = visit.tx, visit.surface
    if not visit.is_known:
        return _STRANGER
    if not text.strip():
        return f"Say what happened: {visit.typed('incident')} TEXT, or {visit.typed('incident')} security TEXT."
    security = split_word(text)[0].lower().strip(".,:!") == "security"
    told = shorten(tx.mask(text), LONGEST_TEXT)
    events.record(tx, Kind.INCIDENT, Level.L4, channel=surface.name, actor=visit.who, security=security, text=told)
    reason = f"{visit.who} reported an incident: {told}"
    if visit.person in surface.entitled or visit.at_console:
        level = Level.L1 if security else level_below(surface.level)
        ceilings.demote(tx, visit.settings, surface.name, level, reason, actor=visit.who, also_tell=visit.arrival.place)
        return ""
    ceilings.open_review(tx, surface.name, reason, visit.who)
    return f"It is on record, and a review is open. The level drops if {listing(surface.approvers, 'or')} reports it."


def _rate_answer(visit: Visit[Message], rating: Rating, comment: str) -> str:
    tx, name = visit.tx, visit.surface.name
    here, place = _here(visit)
    spoken = "role = 'assistant' AND tool_name IS NULL AND content != '' AND content NOT LIKE ?"
    last = f"SELECT seq FROM messages WHERE session_id = sessions.id AND {spoken} ORDER BY seq DESC LIMIT 1"
    answer = tx.first(Line, f"seq = (SELECT MAX(({last})) FROM sessions WHERE {here})", "[SILENT]%", *place)
    if answer is None:
        return "The agent has given no answer here to rate."
    visit.record(Kind.FEEDBACK, session_id=answer.session_id, rating=rating, turn=answer.turn_id, comment=comment)
    news = []
    if rating is Rating.FALSE_ALARM:
        ceilings.open_review(tx, name, f"A false alarm: {comment or shorten(answer.content, 200)}", visit.who)
        news.append(f"A review of {name} is open.")
    news += hold_to_accuracy(tx, visit.settings, name)
    visit.say(f"Rated {rating}:", paragraph(visible(shorten(answer.content, 120)), quote=True), *news)
    return ""


def _rate_card(visit: Visit[Message], comment: str) -> str:
    here, place = _here(visit)
    where = f"session_id IN (SELECT id FROM sessions WHERE {here}) ORDER BY created_at DESC LIMIT 1"
    if not (found := proposals.select(visit.tx, where, *place)):
        return "No card has been asked for here."
    (card,) = found
    visit.record(
        Kind.FEEDBACK, session_id=card.session_id, proposal_id=card.id, rating=Rating.UNNEEDED, comment=comment
    )
    command = Span(visible(shorten(card.steps[0].subject, 120)), code=True)
    visit.say(paragraph("Rated unneeded: the card ", Span(card.id, code=True), " for ", command))
    return ""


def _here(visit: Visit[Message]) -> tuple[str, tuple[str, ...]]:
    """Slack's slash commands cannot be typed in a thread, so a channel stands for its threads too."""
    place = copies.conversation_of(visit.arrival)
    thread = "thread = ?" if place.thread else "thread >= ?"
    return f"platform = ? AND chat = ? AND {thread}", (place.platform, place.chat, place.thread)
