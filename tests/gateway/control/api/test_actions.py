"""An agent's side of the API. No command here is run: the gateway only gives verdicts."""

import asyncio
import time
from hashlib import sha256

from gateway.lending import waiting
from tests.lending import DELETION
from tests.stage import eventually

REPORT, WITHDRAW = "/v1/actions/{id}/report", "/v1/actions/{id}/withdraw"


def sent(text):
    return {"sha256": sha256(text.encode()).hexdigest(), "text": text}


async def test_a_read_is_allowed_and_a_hardline_denied_at_once_and_both_are_on_record(borrower, stage):
    await borrower.start()
    read, wipe = await borrower.submit("kubectl get pods"), await borrower.submit("rm -rf /")
    assert (read["verdict"], read["effect"], read["approved_by"]) == ("allow", "read", [])
    assert wipe["verdict"] == "deny" and wipe["reason"].startswith("BLOCKED: Never allowed")
    attempts = [(one["actor"], one["verdict"], one["location"]) for one in stage.events("attempt")]
    assert attempts == [("ana", "allow", "laptop:/srv/app"), ("ana", "deny", "laptop:/srv/app")]
    await stage.quiet()
    assert stage.chat.messages == []


async def test_a_yes_is_good_once_and_the_report_reaches_the_card(borrower, stage):
    await borrower.start()
    action = await borrower.submit(arguments={"command": DELETION, "pty": True, "rollback_plan": "It comes back."})
    card = await borrower.card()
    for shown in (
        DELETION,
        "Deployer (ci)",
        "laptop:/srv/app",
        "not measured",
        "It is stuck.",
        "pty: True",
        "comes back",
    ):
        assert shown in card.text
    assert (await borrower.call("POST", REPORT, {"ok": True}, id=action["id"]))[0] == 409
    assert (await borrower.collect(action, wait=0))["verdict"] == "pending"
    polls = asyncio.gather(*(borrower.collect(action) for _ in range(5)))
    await borrower.decide("Approve")
    answers = await polls
    assert sorted(one["verdict"] for one in answers) == ["allow", *["spent"] * 4]
    assert all(one["approved_by"] == ["bo"] for one in answers)
    assert (await borrower.call("POST", REPORT, {"ok": False, "summary": "exit 7"}, id=action["id"]))[0] == 200
    await stage.chat.wait_for_edit(card, "exit 7")
    assert (await borrower.call("POST", REPORT, {"ok": True}, id=action["id"]))[0] == 409
    assert (await borrower.collect(action))["outcome"] == "failed"


async def test_an_edit_that_leaves_nothing_says_so(borrower):
    await borrower.start()
    await borrower.submit(tool="patch", arguments={"path": "app.conf", "old": "tls on", "new": ""})
    assert "Replaces tls on With (nothing)" in " ".join((await borrower.card()).text.split())
    await borrower.submit(tool="patch", arguments={"path": "app.conf", "old": "", "new": "", "edits": "on to off"})
    assert "(nothing)" not in (await borrower.card(2)).text


async def test_a_key_gives_the_same_action_and_never_another(borrower, stage):
    await borrower.start()
    first, again = [await borrower.submit(idempotency_key="k") for _ in range(2)]
    assert first == again and len(stage.proposals) == 1
    other = borrower.action("kubectl delete ns prod", idempotency_key="k")
    assert (await borrower.call("POST", "/v1/actions", other))[0] == 409
    await borrower.decide("Approve")
    await borrower.until_state("approved")
    assert [(await borrower.submit(idempotency_key="k"))["verdict"] for _ in range(2)] == ["allow", "spent"]


async def test_one_token_cannot_touch_the_action_of_another(borrower):
    await borrower.start()
    action, other = await borrower.submit(), borrower.new_token("other")
    for route, body in (("/v1/actions/{id}/collect", {}), (REPORT, {"ok": True}), (WITHDRAW, None)):
        assert (await borrower.call("POST", route, body, id=action["id"], token=other))[0] == 404


async def test_a_denial_a_withdrawal_and_an_expiry_each_say_what_happened(borrower, stage):
    await borrower.start()
    denied, withdrawn = await borrower.submit(), await borrower.submit()
    await stage.say(stage.bo, stage.channel, f"/deny {denied['proposal_id']} not today")
    await borrower.call("POST", WITHDRAW, id=withdrawn["id"])
    stage.configure(approvals={"timeout": 1})
    expired = await borrower.submit()
    answers = [await borrower.collect(one) for one in (denied, withdrawn, expired)]
    assert [(one["verdict"], one["outcome"]) for one in answers] == [
        ("deny", state) for state in ("denied", "cancelled", "expired")
    ]
    assert "bo denied" in answers[0]["reason"] and "not today" in answers[0]["reason"]
    assert all(one["reason"].startswith("BLOCKED") for one in answers)


async def test_with_no_report_the_result_is_unknown(borrower, stage, monkeypatch):
    monkeypatch.setattr(waiting, "REPORT_PATIENCE", 0.1)
    monkeypatch.setattr(waiting, "TAKE_PATIENCE", 1.0)
    await borrower.start()
    for number, reports in enumerate((False, True), 1):
        action = await borrower.submit(site={"reports": reports})
        card = await borrower.decide("Approve", number)
        assert (await borrower.collect(action))["verdict"] == "allow"
        await stage.chat.wait_for_edit(card, "result unknown")
    await borrower.until_state("released", "released")


async def test_a_yes_that_nobody_comes_for_lapses_even_if_a_dead_clients_poll_was_open(borrower, stage):
    await borrower.start(approvals={"timeout": 3})
    action = await borrower.submit()
    poll = asyncio.create_task(borrower.collect(action))
    await borrower.card()
    poll.cancel()
    await borrower.decide("Approve")
    await borrower.until_state("lapsed")
    assert (await borrower.collect(action))["verdict"] == "deny"


async def test_a_rule_added_while_it_waits_reaches_it(borrower, stage):
    await borrower.start()
    action = await borrower.submit()
    await borrower.decide("Approve")
    await borrower.until_state("approved")
    stage.configure(approvals={"deny": ["kubectl delete*"]})
    answer = await borrower.collect(action)
    assert answer["verdict"] == "deny" and "kubectl delete*" not in answer["reason"]


async def test_a_card_stops_saying_running_once_no_report_can_come(borrower, stage):
    await borrower.start()
    actions = [await borrower.submit() for _ in range(2)]
    for number, action in enumerate(actions, 1):
        await borrower.decide("Approve", number)
        assert (await borrower.collect(action))["verdict"] == "allow"
    await borrower.call("POST", WITHDRAW, id=actions[0]["id"])
    await borrower.until_state("released", "running")
    await stage.sayso("token", "revoke", "ci")
    await borrower.until_state("released", "released")


async def test_a_token_whose_channel_is_gone_says_so(borrower, stage):
    await borrower.start()
    stage.home.config.write_text(stage.home.config.read_text().replace("ops:", "operations:"))
    status, reply = await borrower.call("POST", "/v1/actions", borrower.action("ls"))
    assert status == 401 and "channel" in reply["error"]
    assert "works" not in (await stage.sayso("token", "list"))[1]


async def test_in_a_shell_that_keeps_its_variables_setting_one_is_no_read(borrower):
    await borrower.start()

    async def verdict(command, kept=True):
        return (await borrower.submit(command, site={"keeps_variables": kept}))["verdict"]

    lasting = ("export GIT_EXTERNAL_DIFF=./x", "KUBECONFIG=/x", "A=1; export A", "unset AWS_PROFILE", "set -a; B=1")
    lasting += ("declare -x A=1", "true && export A=1", "eval export A=1", "f() { export A=1; }; f", "read PAGER <<<x")
    assert [command for command in lasting if await verdict(command) != "pending"] == []
    passing = ("AWS_PROFILE=prod aws s3 ls", "(export TZ=UTC; date)", "cd logs; n=1; echo $n")
    assert [command for command in passing if await verdict(command) != "allow"] == []
    assert await verdict("export A=1", kept=False) == "allow"


async def test_the_gateways_own_disk_and_reviewer_say_nothing_about_it(borrower, stage):
    await borrower.start(channels={"ops": {"trust": "L4"}})
    (stage.workspace / "fix.sh").write_text("echo on the gateway")
    site = {"cwd": str(stage.workspace)}
    files = {f"{stage.workspace}/fix.sh": sent("echo on the client")}
    assert (await borrower.submit("echo a > notes.txt", site=site))["verdict"] == "pending"
    assert (await borrower.submit("bash fix.sh", site=site | {"files": files}))["verdict"] == "pending"
    card = await borrower.card(2)
    assert "echo on the client" in card.text and "on the gateway" not in card.text
    assert stage.model.requests == []


async def test_it_asks_for_the_files_that_a_card_needs_and_never_for_a_credentials_text(borrower, stage):
    await borrower.start()
    command = "bash fix.sh; bash ~/.aws/credentials"
    wanted = await borrower.submit(command)
    assert wanted["files"] == [
        {"path": "/srv/app/fix.sh", "text": True},
        {"path": "/home/ana/.aws/credentials", "text": False},
    ]
    assert stage.events("attempt") == []
    await borrower.submit(
        command, site={"files": {file["path"]: sent(f"# {file['text']}!") for file in wanted["files"]}}
    )
    card = await borrower.card()
    assert "# True!" in card.text and "# False!" not in card.text


async def test_a_yes_needs_the_files_confirmed_and_lapses_if_they_changed(borrower):
    await borrower.start()
    for number, (now, verdict) in enumerate((("echo one", "allow"), ("echo two", "deny")), 1):
        action = await borrower.submit("bash fix.sh", site={"files": {"/srv/app/fix.sh": sent("echo one")}})
        await borrower.decide("Approve", number)
        assert (await borrower.collect(action))["verdict"] == "confirm_files"
        answer = await borrower.collect(action, files={"/srv/app/fix.sh": {"sha256": sent(now)["sha256"]}})
        assert answer["verdict"] == verdict
    assert "files changed" in answer["reason"]
    await borrower.until_state("running", "lapsed")


async def test_a_session_grant_stays_with_its_folder_host_session_and_script(borrower):
    await borrower.start()
    site = {"files": {"/srv/app/fix.sh": sent("echo one")}}
    action = await borrower.submit("bash /srv/app/fix.sh", site=site)
    await borrower.decide("Session")
    assert (await borrower.collect(action, **site))["verdict"] == "allow"
    changes = [{}, {"cwd": "/srv"}, {"host": "prod"}, {"files": {"/srv/app/fix.sh": sent("echo two")}}]
    verdicts = [(await borrower.submit("bash /srv/app/fix.sh", site=site | change))["verdict"] for change in changes]
    assert verdicts == ["allow", "pending", "pending", "pending"]
    assert (await borrower.submit("bash /srv/app/fix.sh", site=site, session="new"))["verdict"] == "pending"


async def test_cards_go_to_the_owners_direct_chat_or_to_no_chat(borrower, stage):
    await borrower.start()
    mine = borrower.new_token("mine", channel="telegram")
    status, reply = await borrower.call("POST", "/v1/actions", borrower.action(), token=mine)
    assert status == 409 and "until ana messages the bot" in reply["error"]
    await stage.say(stage.ana, stage.direct, "/run echo hello")
    await borrower.submit(token=mine)
    await stage.chat.wait_for_card(stage.direct, DELETION)
    token = borrower.new_token("quiet", channel="cli")
    action = await borrower.submit(token=token)
    status, printed = await stage.sayso("approvals", "approve", action["proposal_id"])
    assert status == 0, printed
    assert (await borrower.collect(action, token=token))["verdict"] == "allow"


async def test_a_flood_of_proposals_is_refused_and_reads_go_on(borrower, stage):
    await borrower.start(limits={"pending_proposals": 3})
    actions = [borrower.action(session=str(number)) for number in range(30)]
    answers = await asyncio.gather(*(borrower.call("POST", "/v1/actions", action) for action in actions))
    assert sorted(status for status, _ in answers) == [200] * 3 + [429] * 27
    assert {reply["error"] for status, reply in answers if status == 429} == {
        "This token already has 3 proposals waiting."
    }
    assert len(stage.proposals) == 3
    assert (await borrower.submit("kubectl get pods"))["verdict"] == "allow"


async def test_a_flood_of_reads_is_refused_and_other_tokens_go_on(borrower):
    await borrower.start(limits={"messages_per_minute": 2})
    statuses = [(await borrower.call("POST", "/v1/actions", borrower.action("ls")))[0] for _ in range(4)]
    assert statuses == [200, 200, 429, 429]
    assert (await borrower.submit("ls", token=borrower.new_token("other")))["verdict"] == "allow"


async def test_bad_input_is_named_and_nothing_is_recorded(borrower, stage):
    await borrower.start()
    cases = {
        "`reason` is required": {"reason": ""},
        "`arguments.command` must be text": {"arguments": {"command": ["ls"]}},
        "`arguments.command` holds a NUL": {"arguments": {"command": "ls\0"}},
        "`reason` holds a NUL or is not valid Unicode": {"reason": "\ud800"},
        "`site.host` must be one line": {"site": {"host": "a\nApproved by bo"}},
        "`site.cwd` must be an absolute path": {"site": {"cwd": "app"}},
        "`site.reports` must be true or false": {"site": {"reports": "no"}},
        "sha256` must be 64": {"site": {"files": {"/a": {"text": "x"}}}},
        "`idempotency_key` is over 200": {"idempotency_key": "k" * 201},
        "Did you mean `session`": {"sesion": "a"},
    }
    for words, fields in cases.items():
        status, reply = await borrower.call("POST", "/v1/actions", borrower.action(**fields))
        assert status == 400 and words in reply["error"]
    for data in (b"{", b"[]", b"\xff", b"[" * 100_000, b'{"wait": NaN}', b'{"wait": 61}'):
        assert (await borrower.call("POST", "/v1/actions/{id}/collect", id="x", data=data))[0] == 400
    assert stage.events("turn") == []
    assert (await borrower.submit(tool="teleport"))["verdict"] == "deny"


async def test_a_long_poll_does_not_hold_up_shutdown_and_the_proposal_outlasts_it(borrower, stage):
    await borrower.start()
    action = await borrower.submit()
    poll = asyncio.create_task(borrower.collect(action, wait=60))
    await borrower.card()
    await eventually(lambda: stage.service.runtime.journal._listeners["call"], "the poll")
    began = time.monotonic()
    await stage.stop()
    assert time.monotonic() - began < 30
    assert isinstance((await asyncio.gather(poll, return_exceptions=True))[0], Exception)
    await borrower.start()
    await borrower.decide("Approve")
    assert (await borrower.collect(action))["verdict"] == "allow"
