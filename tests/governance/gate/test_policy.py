import pytest

from governance.settings import ConfigError
from governance.verdict import Answer, Review

OFF = "approvals: {mode: off}\nplatform_toolsets: [terminal, file, web, execute_code, cronjob]"
RESTART = "systemctl restart nginx"
LIMITED = """
allowed_actions: {RUN_COMMAND: {safe: false}, WRITE_HOST_FILE: {safe: true}}
intent_limits: [{limit_id: web, raw: Leave the web tier alone., effect: %s}]
"""


def test_once_present_it_denies_the_actions_that_it_does_not_list(gate):
    config = gate(OFF, "agent_id: ops")
    assert config.shell("ls").rule == "policy:RUN_COMMAND"
    assert config.call("execute_code", {"code": "1"}).rule == "policy:RUN_COMMAND"
    assert config.write("notes").rule == "policy:WRITE_HOST_FILE"
    assert config.call("cronjob", {"action": "list"}).rule == "policy:HERMES_CRONJOB"
    assert config.call("web_search", {"query": "x"}).decision == "allow"
    assert gate(OFF, "allowed_actions: {RUN_COMMAND: }").shell("rm x").rule == "policy:DELETE_HOST_FILE"


def test_it_never_allows(gate):
    assert gate("", "allowed_actions: {RUN_COMMAND: {safe: true}}").shell(RESTART).decision == "ask"


@pytest.mark.parametrize("command", ["sudo ls", "s'u'do ls", "true; SUDO ls", "chmod  777 x"])
def test_a_blocked_pattern_is_found_however_it_is_quoted(gate, command):
    policy = "allowed_actions: {RUN_COMMAND: {constraints: {blocked_patterns: [sudo, chmod 777]}}}"
    assert gate(OFF, policy).shell(command).rule.startswith("policy:blocked_patterns")


def test_allowed_commands_holds_for_every_part(gate):
    config = gate(OFF, "allowed_actions: {RUN_COMMAND: {constraints: {allowed_commands: 'ls*'}}}")
    assert config.shell("ls -l").decision == "allow"
    assert config.shell("ls -l; df").decision == "deny"


def test_a_denied_capability_binds_the_file_tools_too(gate):
    config = gate(OFF, "allowed_actions: {RUN_COMMAND: {constraints: {deny_capabilities: 'capability:data_read:*'}}}")
    assert config.shell("cat ~/.ssh/id_rsa").rule.startswith("policy:capability:data_read")
    assert config.call("read_file", {"path": "~/.ssh/id_rsa"}).rule.startswith("policy:capability:data_read")
    assert config.shell("cat /etc/hosts").decision == "allow"


def test_credential_material_includes_a_clouds_keys(gate):
    denied = "{constraints: {deny_capabilities: 'capability:data_read:credential_material'}}"
    assert gate(OFF, f"allowed_actions: {{RUN_COMMAND: {denied}}}").shell("cat ~/.aws/credentials").decision == "deny"


def test_paths_are_checked_after_resolving_links(gate):
    scope = "{constraints: {allowed_host_paths: '~/*'}}"
    config = gate(OFF, f"allowed_actions: {{RUN_COMMAND: {{}}, WRITE_HOST_FILE: {scope}, DELETE_HOST_FILE: {scope}}}")
    (config.workspace / "out").symlink_to("/srv/data")
    assert config.write("deep/in/here").decision == "allow"
    assert config.shell("rm -r deep").decision == "allow"
    assert config.write("out/x").rule == "policy:WRITE_HOST_FILE"
    assert config.write("~/../x").rule == "policy:WRITE_HOST_FILE"
    for command in (
        "rm /srv/x",
        "rm out/x",
        "rm -r out/",
        'rm "$(cat list)"',
        'rm deep "$(cat list)"',
        "ls | xargs rm",
    ):
        assert config.shell(command).rule == "policy:DELETE_HOST_FILE", command


@pytest.mark.parametrize(
    ("deletion", "decision"),
    [
        ("{}", "ask"),
        ("{require_confirmation: false}", "allow"),
        ("{block_irreversible: true}", "deny"),
        ("{require_confirmation: false, allowed_paths: /srv/*}", "deny"),
    ],
)
def test_deletion_constraints_hold_in_any_mode(gate, deletion, decision):
    policy = f"allowed_actions: {{RUN_COMMAND: , DELETE_HOST_FILE: }}\ndomain_constraints: {{deletion: {deletion}}}"
    assert gate(OFF, policy).shell("rm notes").decision == decision
    assert gate(OFF, policy).shell(RESTART).decision == "allow"


def test_intent_limits_ask_until_a_reviewer_has_checked(gate):
    config = gate(OFF, LIMITED % "block")
    verdict = config.shell(RESTART)
    assert (verdict.decision, verdict.rule, verdict.scopes) == ("ask", "policy:intent_limits", ("once",))
    assert "Leave the web tier alone." in verdict.review_request.system
    answers = {answer: config.shell(RESTART, review=Review(answer)).decision for answer in Answer}
    assert answers == {"APPROVE": "allow", "DENY": "deny", "ESCALATE": "ask"}


def test_reads_and_safe_actions_skip_intent_limits(gate):
    config = gate("", LIMITED % "block")
    assert config.shell("ls").decision == "allow"
    assert config.write("notes").decision == "allow"


def test_keeping_to_the_limits_approves_nothing(gate):
    assert gate("", LIMITED % "block").shell(RESTART, review=Review(Answer.APPROVE)).decision == "ask"


def test_a_limit_that_wants_confirmation_never_denies(gate):
    assert gate(OFF, LIMITED % "require_confirmation").shell(RESTART, review=Review(Answer.DENY)).decision == "ask"


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("allowed_actions:\n  RUN_COMAND: {}", "Did you mean `RUN_COMMAND`"),
        ("allowed_actions:\n  RUN_COMMAND: {constraints: {deny_capabilities: capability:telepathy}}", "No rule"),
        ("allowed_actions:\n  RUN_COMMAND: {constraints: {allowed_host_paths: /a}}", "would not be enforced"),
        ("allowed_actions:\n  WRITE_HOST_FILE: {constraints: {allowed_host_paths: }}", "list is missing"),
        ("allowed_actions:\n  RUN_COMMAND: {constraints: {allowed_commands: }}", "list is missing"),
        ("intent_limits:\n  - {limit_id: a, raw: b, effect: allow}", "unknown value `allow`"),
        ("domain_constraints:\n  finance: {}", "unknown key `finance`"),
        ("agent_id: a\nintentframe_schema_version: 2", "unknown value `2`"),
    ],
)
def test_what_would_not_be_enforced_is_an_error(gate, policy, cause):
    with pytest.raises(ConfigError, match=f"policy.yaml, line 2: .*{cause}"):
        gate("", policy)
