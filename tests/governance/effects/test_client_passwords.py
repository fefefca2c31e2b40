"""A client that takes its password from the environment reads only from servers that the operator named."""

import pytest

from governance.effects import Context, analyze

CLIENTS = [
    ("CLICKHOUSE_PASSWORD", "clickhouse-client -h {} -q 'SHOW TABLES'"),
    ("CLICKHOUSE_PASSWORD", "clickhouse client --host {} -q 'SHOW TABLES'"),
    ("ETCDCTL_PASSWORD", "etcdctl --endpoints https://{}:2379 member list"),
    ("ETCDCTL_USER", "etcdctl --endpoints localhost:2379,{}:2379 get /leader"),
    ("SQLCMDPASSWORD", "sqlcmd -S {} -Q 'SELECT 1'"),
    ("CB_REST_PASSWORD", "couchbase-cli server-list -c {}"),
    ("RABBITMQADMIN_PASSWORD", "rabbitmqadmin -H {} list queues"),
    ("RABBITMQ_ERLANG_COOKIE", "rabbitmqctl -n rabbit@{} status"),
    ("TRIVY_PASSWORD", "trivy image {}/web"),
    ("SYFT_REGISTRY_AUTH_TOKEN", "syft {}/web"),
    ("RSYNC_PASSWORD", "rsync rsync://backup@{}/dumps/"),
    ("PGPASSWORD", "cockroach node status --host {}"),
    ("PGPASSWORD", "pg_isready -h {}"),
    ("PGPASSWORD", "pg_isready -d host={}"),
]


@pytest.mark.parametrize(("variable", "command"), CLIENTS)
def test_the_password_goes_to_no_other_server(variable, command):
    context = Context(environment={variable: "hunter2", "DB_HOST": "db.internal"})
    assert analyze(command.format("db.internal"), context).effect == "read"
    assert "send a password to another server" in analyze(command.format("other.example"), context).categories
    assert analyze(command.format("other.example")).effect == "read"


def test_rsync_gives_the_password_to_no_daemon_named_with_two_colons():
    context = Context(environment={"RSYNC_PASSWORD": "hunter2"})
    assert "send a password to another server" in analyze("rsync backup@other.example::dumps", context).categories
