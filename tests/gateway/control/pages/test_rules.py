"""The Governance and Policy pages."""

from gateway.shell_user import account

POLICY = "# Ours\nallowed_actions:\n  RUN_COMMAND:\n    constraints: {blocked_patterns: [uptime]}\n"


def changes(stage):
    return [(event["actor"], event["change"]) for event in stage.events("config") if event["actor"]]


async def submit(visitor, do, text=POLICY):
    return await visitor.post("policy", do=do, text=text, version=(await visitor.get("policy")).field("version"))


async def test_changes_are_recorded_with_who_made_them_here_or_at_a_shell(stage, dashboard):
    await dashboard.start()
    bo = await dashboard.sign_in("bo", admin=True)
    await submit(bo, "apply", "\ufeff" + POLICY.replace("\n", "\r\n"))
    assert stage.home.policy.read_bytes() == POLICY.encode()
    await submit(bo, "remove")
    assert "runs unasked" in (await bo.post("governance", tool="terminal", governed="no")).text
    assert not stage.service.runtime.rules.governs("terminal")
    await stage.sayso("governance", "enable", "terminal")
    assert changes(stage) == [
        ("bo", "set the policy"),
        ("bo", "removed the policy"),
        ("bo", "took terminal out of governance"),
        (account(), "put terminal under governance"),
    ]
    assert "bo removed the policy" in (await bo.get("policy")).text


async def test_an_ordinary_sign_in_can_try_rules_but_not_change_them(stage, dashboard):
    await dashboard.start()
    await stage.say(stage.ana, stage.ops, "/run uptime")
    bo = await dashboard.sign_in("bo")
    assert "The policy is valid" in (await submit(bo, "validate")).text
    assert "uptime allow → deny" in (await submit(bo, "replay")).text
    assert (await submit(bo, "apply")).status == 403
    assert (await submit(bo, "remove")).status == 403
    assert (await bo.post("governance", tool="terminal", governed="no")).status == 403
    assert not stage.home.policy.exists() and stage.service.runtime.rules.governs("terminal")


async def test_a_broken_empty_or_outdated_draft_changes_nothing(stage, dashboard):
    stage.home.policy.write_text(POLICY)
    await dashboard.start()
    admin = await dashboard.sign_in()
    assert "Line 2" in (await submit(admin, "apply", "allowed_actions:\n  RUN_COMAND: {}\n")).text
    assert "empty" in (await submit(admin, "apply", " \n")).text
    outdated = await admin.post("policy", do="apply", text="allowed_actions: {}", version="none")
    assert "since you opened it" in outdated.text
    assert (await admin.post("governance", tool="termnal", governed="no")).status == 400
    assert (stage.home.policy.read_text(), changes(stage)) == (POLICY, [])


async def test_a_policy_that_was_broken_on_disk_is_shown_as_such_and_can_be_mended(stage, dashboard):
    await dashboard.start()
    admin = await dashboard.sign_in()
    stage.home.policy.write_text("allowed_actions: [")
    assert "Saved, but not in force" in (await admin.get("policy")).text
    mended = await submit(admin, "apply")
    assert "The policy is in force" in mended.text and "last good configuration" not in mended.text


async def test_a_command_is_explained_for_its_channel_and_not_run(stage, dashboard):
    await dashboard.start(channels={"ops": {"approvals": {"deny": ["echo*"]}}})
    (command, runs), bo = stage.counted(), await dashboard.sign_in("bo")
    assert "Deny." in (await bo.post("explain", command=command, channel="ops")).text
    assert "Ask." in (await bo.post("explain", command=command, channel="cli")).text
    assert (runs(), stage.proposals) == (0, [])


async def test_each_channel_shows_its_level_and_progress(stage, dashboard):
    await dashboard.start(channels={"ops": {"trust": "L3"}})
    text = (await (await dashboard.sign_in("bo")).until("Towards L4", "governance")).text
    assert "L3 Proposal" in text and "Days at L3 Needed: at least 28 0 unmet" in text
