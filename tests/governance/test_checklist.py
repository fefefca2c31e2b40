import pytest

from governance.checklist import production_checklist
from governance.gate import Rules
from governance.settings import parse_settings


@pytest.mark.parametrize(
    ("config", "met"),
    [
        ("", True),
        ("trust: L4", True),
        ("approvals: {mode: 'off'}", False),
        ("command_allowlist: [delete Kubernetes objects]", False),
    ],
)
def test_removals_count_as_covered_only_if_the_gate_would_stop_them(config, met):
    items = production_checklist(Rules(parse_settings(config, "config.yaml")), "state.db", [], 0)
    assert {item.name: item.met for item in items}["Cloud and cluster removals"] is met
