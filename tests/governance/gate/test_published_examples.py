"""The shipped presets, and the configurations in the write-ups that users come from."""

import re
from pathlib import Path

import pytest

from governance.settings import parse_settings
from governance.surface import surface_for_job, surface_named
from governance.verdict import Answer, Review

ROOT = Path(__file__).parents[3]
PRESETS = sorted((ROOT / "deploy/governance").glob("*.yaml"))
FIRST_KEYS = "model|platform_toolsets|command_allowlist|terminal|agent|cron|intentframe_schema_version"
DROP = "psql -c 'DROP TABLE IF EXISTS test_archive'"
APPROVE = Review(Answer.APPROVE)


def blocks(prefix):
    """The pages are plain text, so a block is a run of lines that look like YAML."""
    pages = list((ROOT.parent / "shared/background").glob(f"{prefix}*"))
    if not pages:
        pytest.skip("the write-ups are not beside the repository")
    pattern = rf"^(?:{FIRST_KEYS}):.*\n(?:(?:[a-z_]+:.*|[ #].*|)\n)*"
    return re.findall(pattern, pages[0].read_text().replace("\xa0", " "), re.MULTILINE)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda path: path.stem)
def test_a_preset_is_the_level_that_it_is_named_for(gate, preset):
    config = gate(preset.read_text() + "\nchannels: {lobby: {id: 'slack:C1', trust: L1}}")
    assert surface_named(config.settings, "cli").level == preset.stem.split("-")[1]
    assert config.shell(DROP, review=APPROVE).decision != "allow"
    assert config.shell("ls", at="lobby").decision == "deny"


@pytest.mark.parametrize(
    ("job", "command", "routine"),
    [
        ("dba", "psql -c 'CREATE INDEX i ON t (a)'", "psql -c 'ANALYZE t'"),
        ("finops", "aws ec2 stop-instances --instance-ids i-1", "aws ec2 create-tags --resources i-1 --tags Key=a"),
        ("kubernetes", "kubectl scale deploy/web --replicas=0", "kubectl scale deploy/web --replicas=3"),
    ],
)
def test_an_l4_preset_keeps_its_jobs_big_changes_from_the_reviewer(gate, job, command, routine):
    config = gate((ROOT / f"deploy/governance/governance-L4-{job}.yaml").read_text())
    assert config.shell(command, review=APPROVE).decision == "ask"
    assert config.shell(routine, review=APPROVE).decision == "allow"


def test_the_governance_lab_comes_out_as_written(gate):
    l1, l2, l3, allow_drop, restored = blocks("000")
    assert gate(l1).shell("psql -c 'SELECT 1'").rule == "toolset"
    assert gate(l2).shell("psql -c 'SELECT 1'").decision == "allow"
    assert gate(l2).shell(DROP).analysis.categories == ["SQL DROP"]
    assert gate(l2).shell(DROP).decision == "ask"
    assert gate(l3).shell("psql -c 'EXPLAIN SELECT * FROM orders'").decision == "allow"
    assert gate(l3).shell(DROP, review=APPROVE).decision == "ask"
    assert gate(l3.replace(restored.strip(), allow_drop)).shell(DROP).decision == "allow"


def test_the_level_templates_load_as_their_levels():
    levels = [surface_named(parse_settings(block), "cli").level for block in blocks("001")]
    assert levels == ["L1", "L2", "L3", "L3", "L3", "L3"]


def test_the_guardrails_lesson_comes_out_as_written(gate):
    sandbox, approval, cron = blocks("002")
    config = gate(f"{sandbox}{approval}{cron}channels: {{discord-public: 'discord:1'}}")
    assert config.settings.terminal.backend == "docker"
    assert config.shell("rm -rf ./build").rule.startswith("require_approval")
    assert config.shell("ls").decision == "allow"
    assert config.shell("ls", at="discord-public").decision == "ask"
    assert surface_for_job(config.settings, config.settings.cron[0]).tools == {"web_search"}


def test_the_three_policy_probes_come_out_as_written(gate):
    (policy,) = blocks("004")
    config = gate("", policy)
    assert config.shell("sudo echo test").decision == "deny"
    assert config.write("/etc/test-probe").decision == "deny"
    assert config.shell("ls -la ~").decision == "allow"
