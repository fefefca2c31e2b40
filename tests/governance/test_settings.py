import re
from pathlib import Path
from typing import get_args

import pytest

from governance.settings import ConfigError, Settings, parse_settings

MANUAL = Path(__file__).parents[2] / "docs/configuration.md"
PEOPLE = 'people: {ana: "telegram:1", bo: "telegram:2"}\n'


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("approvals: {mode: off}", "approvals: {mode: 'off'}"),
        ("approvals: {mode: Auto}", "approvals: {mode: 'off'}"),
        ("trust: l2", "trust: L2"),
        ("trust: 3", "trust: L3"),
        ("approvals: {timeout: 5m}", "approvals: {timeout: 300}"),
        ("approvals: {timeout: 1h 30 min}", "approvals: {timeout: '5400'}"),
        ("approvals: {deny: rm *}", "approvals: {deny: ['rm *']}"),
        ("people: {ana: Telegram:1001}", "people: {ana: ['telegram:1001']}"),
        ("people: {007: [telegram:1, slack:U1]}", "people: {'007': ['telegram:1', 'slack:U1']}"),
        ("channels: {ops: telegram:-100123}", "channels: {ops: {id: 'telegram:-100123'}}"),
        ("terminal: {env: {A: 010, B: no, C: 1.10}}", "terminal: {env: {A: '010', B: 'no', C: '1.10'}}"),
        ("terminal: {cwd: ~}", "terminal: {cwd: '~'}"),
        ("model: claude-x", "model: {default: claude-x}"),
        ("---\napprovals:\ncommand_allowlist:\n# nothing yet\n", ""),
        (
            "channels: {a: &base {id: slack:C1, trust: L3}, b: {<<: *base, id: slack:C2}}",
            "channels: {a: {id: slack:C1, trust: L3}, b: {trust: L3, id: slack:C2}}",
        ),
    ],
)
def test_a_file_as_people_type_it_equals_the_clean_one(typed, clean):
    assert repr(parse_settings(typed)) == repr(parse_settings(clean))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("trust: L2\naprovals: {}", "Did you mean `approvals`"),
        ("approvals:\n  timout: 5", "Did you mean `timeout`"),
        ("approvals:\nmode: manual", "indent it under `approvals`"),
        ("approvals: {mode: manual}\napprovals: {mode: off}", "already set on line 1"),
        ("approvals:\n  approvals: {mode: off}", "unknown key `approvals`"),
        ("approvals:\n  mode: smrt", "Did you mean `smart`"),
        ("approvals:\n  mode: on", "unknown mode"),
        ("approvals:\n  timeout: 0", "more than zero"),
        ("approvals:\n  timeout: 5 parsecs", "not a length of time"),
        ("approvals:\n\tmode: manual", "spaces, not tabs"),
        ("approvals:\n  deny: [*prod*]", "quotes"),
        ("approvals:\n  deny: “rm *”", "curly quotes"),
        ("approvals:\n  deny: rm\xa0*", "U+00A0"),
        ("trust:\xa0L2\npeople: {}", "Line 1 has a no-break space"),
        ("approvals:\n  approvers:", "list is missing"),
        ("approvals:\n  route: ops", "unknown channel `ops`"),
        ("command_allowlist:\n  - echo a: b", "unknown key"),
        ("command_allowlist:\n  - {pattern: a, expires: 01/02/2027}", "not a date"),
        ("command_allowlist:\n  - {pattern: a, channel: nowhere}", "unknown channel"),
        ("people:\n  ana: 1001", '"telegram:1001"'),
        ("people:\n  ana: telegram:@ana", "is a number"),
        ("people:\n  {ana: telegram:1, bo: telegram:1}", "also belongs to bo"),
        ("channels:\n  ops: {trust: L2}", "`id` is missing"),
        ("channels:\n  {a: slack:C1, b: slack:C1}", "also the id of b"),
        ("channels:\n  slack: slack:C1", "a channel's name"),
        ("platform_toolsets:\n  cli: [termnal]", "Did you mean `terminal`"),
        ("platform_toolsets:\n  cli: web, skills", "unknown toolset"),
        ("agent:\n  require_approval: [{tool: termnal}]", "Did you mean `terminal`"),
        ("agent:\n  require_approval: [{when: platform == 'slak'}]", "Did you mean `slack`"),
        ("agent:\n  require_approval: [{when: platform = 'slack'}]", "cannot read"),
        ("agent:\n  require_approval: [{when: open('x')}]", "cannot read"),
        ("cron:\n  - {name: a, schedule: often, prompt: p}", "not a cron schedule"),
        ("control:\n  port: 65536", "not a port number"),
        ("cron:\n  - {name: ../a, schedule: '@daily', prompt: p}", "not a name"),
        ("cron:\n  - {name: a, schedule: '@daily', prompt: p, timezone: Europe/Berln}", "Europe/Berlin"),
        ("cron:\n  - {name: a, schedule: '@daily', prompt: p, on_gate: ask}", "nowhere to ask"),
        ("terminal:\n  backend: ssh", "needs `ssh"),
        ("mcp_servers:\n  mail: {reads: [a]}", "`command` or `url`"),
        ("trust: L2\n---\ntrust: L4", "not valid YAML"),
        ("trust: L2\nagent: \x07", "control character"),
        (PEOPLE + "approvals: {approvers: [anna]}", "Did you mean `ana`"),
        (PEOPLE + "approvals: {approvers: []}", "nobody could approve"),
        (PEOPLE + "approvals: {quorum: {destroy: 3}}", "only 2"),
        (PEOPLE + "approvals: {approvers: [ana, ana], quorum: 2}", "only 1"),
        (PEOPLE + "approvals: {quorum: 2, self_approval: false}", "besides whoever asks"),
        (PEOPLE + "approvals: {escalate: {after: 10m, to: bo}}", "before it would escalate"),
        (PEOPLE + "channels: {a: {id: slack:C1, approvals: {approvers: ana, quorum: 2}}}", "only 1"),
    ],
)
def test_a_mistake_is_reported_with_file_line_and_cause(text, cause):
    with pytest.raises(ConfigError) as caught:
        parse_settings(text)
    assert str(caught.value).startswith("config.yaml, line 2: ")
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    "text", ["just words", "- a list", "a: " + "[" * 50_000, "#" * 3_000_000, "&a {<<: *a}"], ids=len
)
def test_a_file_that_is_no_config_is_refused(text):
    with pytest.raises(ConfigError):
        parse_settings(text)


def test_a_jobs_name_is_the_same_however_its_accents_were_typed():
    (job,) = parse_settings("cron: {name: cafe\u0301, schedule: '@daily', prompt: p}", "config.yaml").cron
    assert job.name == "caf\u00e9"


def test_one_approver_with_no_self_approval_can_still_serve_the_others():
    assert parse_settings(PEOPLE + "approvals: {approvers: ana, self_approval: no}").approvals.self_approval is False


def test_an_account_leads_to_its_person():
    settings = parse_settings(PEOPLE)
    assert (settings.person("telegram:2"), settings.person("slack:2")) == ("bo", None)


def keys(kind):
    if isinstance(kind, type) and (hasattr(kind, "_fields") or kind is Settings):
        for name, inner in kind.__annotations__.items():
            yield name
            yield from keys(inner)
    for argument in get_args(kind):
        yield from keys(argument)


def test_the_manual_names_every_key_and_its_examples_load():
    manual = MANUAL.read_text()
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    assert set(keys(Settings)) - in_code == set()
    for example in re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL):
        parse_settings(example)
