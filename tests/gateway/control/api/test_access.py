"""Tokens, operators' votes, and the server itself."""

import asyncio
import datetime
import io
import ipaddress
import json
import socket

import aiohttp
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from prometheus_client.parser import text_string_to_metric_families

from gateway.control import server
from gateway.control.access import RECORDED_IN_FULL, is_own_host
from gateway.control.api import description, health
from gateway.journal.transaction import Transaction
from governance.redaction import Redactor
from governance.settings.schema import ControlSettings
from tests.lending import DELETION
from tests.stage import eventually, free_port

APPROVE, DENY = "/v1/proposals/{id}/approve", "/v1/proposals/{id}/deny"
ROUTES = [(method.upper(), path) for path, methods in description()["paths"].items() for method in methods]


async def test_the_openapi_file_is_served_and_names_every_route(borrower, stage):
    await borrower.start()
    assert await borrower.call("GET", "/openapi.json") == (200, description())
    routes = server.application(stage.service).router.routes()
    assert {(one.method, one.resource.canonical) for one in routes if one.method not in ("HEAD", "*")} == set(ROUTES)


@pytest.mark.parametrize("token", [None, "sayso_" + "0" * 48, "é"])
async def test_only_healthz_is_open_and_each_refusal_is_recorded(borrower, stage, token):
    await borrower.start()
    statuses = {path: (await borrower.call(method, path, id="x", token=token))[0] for method, path in ROUTES}
    assert statuses == dict.fromkeys(statuses, 401) | {"/healthz": 200}
    recorded = [one["route"] for one in stage.events("access_refused")]
    assert recorded == [f"{method} {path.format(id='x')}" for method, path in ROUTES if path != "/healthz"]


async def test_an_agent_never_decides_and_an_operator_never_asks(borrower, stage):
    await borrower.start()
    id, metrics = (await borrower.submit())["proposal_id"], borrower.new_token("prom", "metrics")
    for token in (borrower.token, metrics):
        for method, path in (route for route in ROUTES if "proposals" in route[1]):
            assert (await borrower.call(method, path, id=id, token=token))[0] == 403
    for token in (borrower.new_token("bos", "operator", "bo"), metrics):
        assert (await borrower.call("POST", "/v1/actions", borrower.action(), token=token))[0] == 403
    first = stage.events("access_refused")[0]
    assert (first["actor"], first["token"], first["status"], first["peer"]) == ("ana", "ci", 403, "127.0.0.1")
    assert [(one.state, one.votes) for one in stage.proposals] == [("pending", {})]


async def test_an_operators_token_is_one_persons_vote(borrower, stage):
    await borrower.start(approvals={"quorum": {"destroy": 2}, "self_approval": False})
    owners = {"ana": "ana", "bo": "bo", "bo2": "bo", "cy": "cy"}
    token = {name: borrower.new_token(name, "operator", owner) for name, owner in owners.items()}
    action = await borrower.submit()
    id = action["proposal_id"]
    _, listed = await borrower.call("GET", "/v1/proposals", token=token["bo"])
    assert [(one["id"], one["command"], one["waiting_for"]) for one in listed["proposals"]] == [
        (id, DELETION, ["bo", "cy"])
    ]
    votes = [await borrower.call("POST", APPROVE, {}, id=id, token=token[name]) for name in owners]
    assert [(status, reply.get("state")) for status, reply in votes] == [
        *((409, None), (200, "pending"), (409, None), (200, "approved"))
    ]
    assert len(stage.events("vote_refused")) == 2
    assert [one["via"] for one in stage.events("vote")] == ["api:bo", "api:cy"]
    assert (await borrower.collect(action))["approved_by"] == ["bo", "cy"]


async def test_an_operator_reads_and_denies_a_proposal_made_in_chat(borrower, stage):
    await borrower.start()
    token, (command, runs) = borrower.new_token("bos", "operator", "bo"), stage.counted()
    card = await stage.run(command)
    (proposal,) = stage.proposals
    assert (await borrower.call("GET", "/v1/proposals/{id}", id=proposal.id, token=token))[1]["command"] == command
    assert (await borrower.call("POST", APPROVE, {"scope": "ever"}, id=proposal.id, token=token))[0] == 400
    assert (await borrower.call("POST", DENY, {"reason": "Not now."}, id=proposal.id, token=token))[0] == 200
    await stage.chat.wait_for_edit(card, "Not now.")
    assert (await borrower.call("POST", APPROVE, id=proposal.id, token=token))[0] == 409
    assert (await borrower.call("POST", APPROVE, id="%00nope", token=token))[0] == 404
    assert (await borrower.call("GET", "/v1/proposals", token=token))[1] == {"proposals": []}
    assert len((await borrower.call("GET", "/v1/proposals", query="?state=all", token=token))[1]["proposals"]) == 1
    assert runs() == 0


async def test_a_token_stops_when_it_expires_or_its_owner_leaves_even_in_the_middle_of_a_wait(borrower, stage):
    await borrower.start()
    expired, cys = borrower.new_token("old", lifetime=0.001), borrower.new_token("cys", owner="cy")
    poll = asyncio.create_task(borrower.collect(await borrower.submit(token=cys), token=cys))
    await eventually(lambda: stage.service.runtime.journal._listeners["call"], "the poll")
    del stage.config["people"]["cy"]
    stage.configure()
    assert "no longer in `people`" in (await borrower.call("GET", "/metrics", token=cys))[1]["error"]
    assert "expired" in (await borrower.call("GET", "/metrics", token=expired))[1]["error"]
    stage.service.runtime.journal.signal_all()
    assert (await poll)["verdict"] == "deny"
    await borrower.until_state("cancelled")


async def test_tokens_are_created_listed_and_revoked_from_a_shell_and_never_stored(borrower, stage):
    await borrower.start()
    status, printed = await stage.sayso("token", "create", "deploy", "--owner", "bo", "--expires", "1d")
    assert status == 0 and "asks as bo in ops" in printed
    secret = printed.split()[-1]
    assert secret not in Redactor(()).mask(f"it printed {secret} there")
    action = await borrower.submit(f"kubectl delete pod {secret}", token=secret)
    assert secret not in (await borrower.card()).text
    _, printed = await stage.sayso("token", "list", "--json")
    assert [(one["name"], one["owner"]) for one in json.loads(printed)] == [("ci", "ana"), ("deploy", "bo")]
    assert (await stage.sayso("token", "revoke", "deploy"))[0] == 0
    assert (await borrower.call("POST", "/v1/actions/{id}/collect", id=action["id"], token=secret))[0] == 401
    await borrower.until_state("cancelled")
    assert [one["change"] for one in stage.events("token")] == ["created", "created", "revoked"]
    await stage.stop()
    assert not any(secret.encode() in file.read_bytes() for file in stage.home.root.glob("state.db*"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"name": "ci"}, "already a token named ci"),
        ({"name": "a b"}, "letters, digits"),
        ({"name": "a", "owner": "anna"}, "Did you mean `ana`"),
        ({"name": "a", "channel": "opps"}, "Did you mean `ops`"),
        ({"name": "a", "channel": "telegram:-5"}, "has no terminal"),
    ],
)
async def test_a_token_that_could_not_work_is_not_created(borrower, arguments, words):
    with pytest.raises(Exception, match=words):
        borrower.new_token(**arguments)


async def test_a_flood_of_refusals_leaves_a_count_and_hides_no_tokens_own(borrower, stage):
    await borrower.start()
    for _ in range(RECORDED_IN_FULL + 30):
        await borrower.call("GET", "/metrics", token=None)
    await borrower.call("POST", APPROVE, id="x")
    await stage.stop()
    *_, own, count = recorded = stage.events("access_refused")
    assert (len(recorded), own["token"], count["omitted"]) == (RECORDED_IN_FULL + 2, "ci", 30)


async def test_an_oversize_body_is_refused_with_or_without_a_length(borrower):
    async def endless():
        for _ in range(80):
            yield b" " * 65536

    await borrower.start()
    for data in (io.BytesIO(b" " * (server.LARGEST_BODY + 1)), endless()):
        assert await borrower.call("POST", "/v1/actions", data=data) == (413, {"error": "The request is over 4 MiB."})


async def test_metrics_count_verdicts_decisions_and_refusals(borrower):
    await borrower.start()
    token = borrower.new_token("prom", "metrics")
    await borrower.submit("ls")
    await borrower.call("GET", "/metrics", token=token)
    await borrower.call("GET", "/metrics", token=None)
    denied, _ = await borrower.submit(), await borrower.submit()
    await borrower.decide("Deny")
    await borrower.collect(denied)
    _, text = await borrower.call("GET", "/metrics", token=token)
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    expected = {
        ("sayso_verdicts_total", "allow", "read"): 1,
        ("sayso_verdicts_total", "ask", "destroy"): 2,
        ("sayso_proposals_total", "denied"): 1,
        ("sayso_decision_seconds_count",): 1,
        ("sayso_pending_proposals",): 1,
        ("sayso_refused_requests_total",): 1,
        ("sayso_platform_up", "telegram"): 1,
    }
    assert {(one.name, *sorted(one.labels.values())): one.value for one in samples}.items() >= expected.items()


async def test_a_foreign_host_gets_no_page_and_the_api_goes_by_any_name(borrower):
    await borrower.start()
    async with aiohttp.request("GET", f"{borrower.url}/dashboard/", headers={"Host": "evil.test"}) as response:
        assert response.status == 421
    assert (await borrower.call("GET", "/metrics", headers={"Host": "sayso:9720"}))[0] == 200
    control = ControlSettings(public_url="https://sayso.example.com")
    assert all(is_own_host(host, control) for host in ("localhost:1", "[::1]:9720", "10.0.0.5", "Sayso.Example.com"))
    assert not any(is_own_host(host, control) for host in ("", "[", "localhost.evil.test", "127.0.0.1.evil.test"))


async def test_it_is_not_healthy_while_it_cannot_write_its_journal(borrower, stage, monkeypatch):
    monkeypatch.setattr(health, "PROBE_INTERVAL", 0)
    await borrower.start()
    for read_only, status in (("ON", 503), ("OFF", 200)):
        await stage.service.runtime.journal.read(Transaction.value, f"PRAGMA query_only = {read_only}")
        assert (await borrower.call("GET", "/healthz"))[0] == status


async def test_the_dashboard_command_does_not_load_the_server(borrower, stage):
    env = {"SAYSO_HOME": str(stage.home.root), "PYTHONPROFILEIMPORTTIME": "1"}
    status, link, imports = await borrower.run("dashboard", "--no-open", env=env)
    assert status == 0 and link.startswith(borrower.url) and "aiohttp" not in imports


async def test_a_port_in_use_is_logged_and_retried_while_the_chats_go_on(borrower, stage, caplog):
    with socket.create_server(("127.0.0.1", borrower.port)):
        await stage.start()
        await eventually(lambda: "address already in use" in caplog.text, "the error")
        assert "hello" in await stage.say(stage.ana, stage.direct, "/run echo hello")
    await borrower.until_listening()
    assert (await borrower.call("GET", "/healthz"))[0] == 200


async def test_port_0_turns_it_off_and_leaves_the_chats_served(stage, caplog):
    caplog.set_level("INFO", "gateway.control")
    await stage.start(control={"port": 0})
    assert "Nothing is waiting" in await stage.say(stage.ana, stage.direct, "/pending")
    status, output = await stage.sayso("dashboard")
    assert (status, "control.port is 0" in output) == (1, True)
    assert "control: listening" not in caplog.text


async def test_it_leaves_a_port_that_the_gate_no_longer_guards(borrower, stage):
    await borrower.start()
    former, borrower.port = borrower.port, free_port()
    stage.configure(control={"port": borrower.port})
    await borrower.until_listening()
    socket.create_server(("127.0.0.1", former)).close()  # it is free again
    assert "Blocked" in await stage.say(stage.ana, stage.direct, f"/run true </dev/tcp/127.0.0.1/{borrower.port}")


async def test_with_a_certificate_it_serves_tls_which_a_client_verifies(borrower, stage, caplog):
    await stage.start(control={"tls_cert": "cert.pem", "tls_key": "key.pem"})
    await eventually(lambda: "cannot load cert.pem" in caplog.text, "the error")
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=sayso")
    now, day, pem = datetime.datetime.now(datetime.UTC), datetime.timedelta(1), serialization.Encoding.PEM
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day).add_extension(names, False)
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (stage.home.root / "key.pem").write_bytes(private)
    (certificate := stage.home.root / "cert.pem").write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem))
    await borrower.until_listening()
    env = {"SAYSO_URL": f"https://127.0.0.1:{borrower.port}"}
    status, _, errors = await borrower.run("exec", "echo", "hello", env=env)
    assert status == 125 and "Cannot trust" in errors
    trusting = env | {"SSL_CERT_FILE": str(certificate)}
    assert await borrower.run("exec", "echo", "hello", env=trusting) == (0, "hello\n", "")
