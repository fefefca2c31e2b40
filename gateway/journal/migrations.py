"""The schema's history. Operators query the journal, so steps are only ever appended.

The SQL is what SQLite and PostgreSQL share. Times are Unix seconds, and flags are 0 or 1.
"""

from typing import Final

_RECORD = """
CREATE TABLE chain (
    seq INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    level TEXT NOT NULL,
    digest TEXT NOT NULL,
    link TEXT NOT NULL
);
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL,
    level TEXT NOT NULL,
    kind TEXT NOT NULL,
    channel TEXT,
    session_id TEXT,
    call_id TEXT,
    proposal_id TEXT,
    actor TEXT,
    effect TEXT,
    rule TEXT,
    detail TEXT NOT NULL
);
CREATE INDEX events_by_kind ON events (kind, at);
CREATE INDEX events_by_call ON events (call_id, kind) WHERE call_id IS NOT NULL;
CREATE INDEX events_by_proposal ON events (proposal_id, kind) WHERE proposal_id IS NOT NULL;
CREATE INDEX events_by_session ON events (session_id, seq) WHERE session_id IS NOT NULL;
CREATE INDEX events_by_channel ON events (channel, kind, at) WHERE channel IS NOT NULL;
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY,
    timestamp DOUBLE PRECISION NOT NULL,
    level TEXT NOT NULL,
    session_id TEXT NOT NULL,
    turn_id TEXT NOT NULL,
    role TEXT NOT NULL,
    tool_name TEXT,
    content TEXT NOT NULL,
    lane TEXT,
    tool_use_id TEXT,
    is_error INTEGER NOT NULL,
    wire TEXT
);
CREATE INDEX messages_by_session ON messages (session_id, seq)
"""

_CONVERSATIONS = """
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    started_at DOUBLE PRECISION NOT NULL,
    title TEXT NOT NULL,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    thread TEXT NOT NULL,
    direct INTEGER NOT NULL,
    origin TEXT NOT NULL,
    channel TEXT NOT NULL,
    ended_at DOUBLE PRECISION,
    context_tokens INTEGER NOT NULL
);
CREATE INDEX sessions_by_place ON sessions (platform, chat, thread);
CREATE INDEX sessions_by_origin ON sessions (origin, started_at) WHERE origin != '';
CREATE INDEX sessions_by_start ON sessions (started_at);
CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    requester TEXT NOT NULL,
    request TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    opened INTEGER NOT NULL,
    replies INTEGER NOT NULL,
    fork_seq INTEGER NOT NULL,
    halt TEXT,
    stopped_by TEXT
);
CREATE INDEX turns_by_session ON turns (session_id, position);
CREATE INDEX turns_by_state ON turns (session_id, state);
CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    turn_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    tool_use_id TEXT,
    tool TEXT NOT NULL,
    arguments TEXT NOT NULL,
    state TEXT NOT NULL,
    subject TEXT NOT NULL,
    proposal_id TEXT,
    editors TEXT NOT NULL,
    after_failure INTEGER NOT NULL
);
CREATE INDEX calls_by_turn ON calls (turn_id, position);
CREATE TABLE written (path TEXT PRIMARY KEY, at DOUBLE PRECISION NOT NULL, call_id TEXT NOT NULL);
CREATE INDEX written_by_call ON written (call_id)
"""

_APPROVALS = """
CREATE TABLE proposals (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    turn_id TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    deadline DOUBLE PRECISION NOT NULL,
    settled_at DOUBLE PRECISION,
    body TEXT NOT NULL
);
CREATE INDEX proposals_by_session ON proposals (session_id, state);
CREATE INDEX proposals_by_state ON proposals (state, created_at);
CREATE TABLE cards (
    id TEXT PRIMARY KEY,
    proposal_id TEXT NOT NULL,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    thread TEXT NOT NULL,
    state TEXT NOT NULL,
    detail TEXT NOT NULL,
    message_id TEXT,
    delivered_at DOUBLE PRECISION
);
CREATE INDEX cards_by_proposal ON cards (proposal_id);
CREATE INDEX cards_by_place ON cards (platform, chat, message_id);
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    tool TEXT NOT NULL,
    subject TEXT NOT NULL,
    granted_by TEXT NOT NULL,
    granted_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX grants_by_session ON grants (session_id);
CREATE TABLE ceilings (
    channel TEXT PRIMARY KEY,
    level TEXT NOT NULL,
    reason TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL
)
"""

_QUEUES = """
CREATE TABLE inbox (
    platform TEXT NOT NULL,
    key TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    account TEXT NOT NULL,
    PRIMARY KEY (platform, key)
);
CREATE INDEX inbox_by_account ON inbox (account, at);
CREATE TABLE outbox (
    id TEXT PRIMARY KEY,
    sender TEXT NOT NULL,
    lane TEXT NOT NULL,
    priority INTEGER NOT NULL,
    position INTEGER NOT NULL,
    part INTEGER NOT NULL,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    thread TEXT NOT NULL,
    kind TEXT NOT NULL,
    card_id TEXT,
    body TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    not_before DOUBLE PRECISION NOT NULL,
    attempts INTEGER NOT NULL
);
CREATE INDEX outbox_in_order ON outbox (sender, priority, position, part);
CREATE INDEX outbox_by_position ON outbox (position);
CREATE INDEX outbox_by_card ON outbox (card_id) WHERE card_id IS NOT NULL;
CREATE TABLE wakeups (
    id TEXT PRIMARY KEY,
    worker TEXT NOT NULL,
    job TEXT NOT NULL,
    key TEXT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX wakeups_by_time ON wakeups (worker, due_at);
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL, at DOUBLE PRECISION NOT NULL)
"""

_JOBS_AND_CLIENTS = """
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    schedule TEXT NOT NULL,
    prompt TEXT NOT NULL,
    channel TEXT NOT NULL,
    session_id TEXT NOT NULL,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    thread TEXT NOT NULL,
    creator TEXT NOT NULL
);
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    channel TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION,
    revoked_at DOUBLE PRECISION
);
CREATE TABLE loans (
    id TEXT PRIMARY KEY,
    token_id TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    call_id TEXT NOT NULL,
    site TEXT NOT NULL,
    wanted INTEGER NOT NULL,
    released_at DOUBLE PRECISION,
    taken INTEGER NOT NULL,
    UNIQUE (token_id, key)
)
"""

MIGRATIONS: Final = {
    "001_record": _RECORD,
    "002_conversations": _CONVERSATIONS,
    "003_approvals": _APPROVALS,
    "004_queues": _QUEUES,
    "005_jobs_and_clients": _JOBS_AND_CLIENTS,
}
