import os

import pytest

from governance.clearance import Clearance
from governance.effects import Context, all_tags
from governance.gate import Rules, decide
from governance.policy import parse_policy
from governance.settings import parse_settings
from governance.surface import surface_named
from governance.verdict import Situation, ToolCall


class Gate:
    """One configuration. Nothing that it is given is ever run."""

    now = 1_800_000_000.0

    def __init__(self, user_home, config, policy):
        self.user_home = user_home
        self.workspace = user_home / "sayso-workspace"
        self.settings = parse_settings(config)
        self.rules = Rules(self.settings, None if policy is None else parse_policy(policy, all_tags))
        self.context = Context(user_home=str(user_home), resolve=os.path.realpath)

    def call(self, tool, arguments, *, at="cli", ceiling=None, surface=None, **situation):
        surface = surface or surface_named(self.settings, at, ceiling)
        situation = {"now": self.now, "context": self.context, "enforced": tuple(Clearance)} | situation
        verdict = decide(ToolCall(tool, arguments), self.rules, surface, Situation(**situation))
        assert verdict.rule != "error", verdict.reason
        return verdict

    def shell(self, command, **situation):
        return self.call("terminal", {"command": command, "reason": "a test"}, **situation)

    def write(self, path, **situation):
        return self.call("write_file", {"path": str(path), "content": "text"}, **situation)


@pytest.fixture
def gate(tmp_path):
    user_home = tmp_path.resolve()
    (user_home / "sayso-workspace").mkdir()
    (user_home / ".sayso").mkdir()
    return lambda config="", policy=None: Gate(user_home, config, policy)
