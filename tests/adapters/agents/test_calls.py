import pytest

from adapters.agents import calls
from adapters.agents.wire import GateError

PATCH = """*** Begin Patch
*** Add File: new.py
+one
++two
*** Update File: old.py
*** Move to: moved.py
@@
-a
+b
  ***  Delete File: my notes\r
***Move File: a -> b
*** End Patch"""


def test_every_file_of_a_patch_is_an_action():
    assert [(action.tool, action.arguments) for action in calls.apply_patch({"command": PATCH}, "/p")] == [
        ("write_file", {"path": "new.py", "content": "one\n+two"}),
        ("terminal", {"command": "mv -- old.py moved.py"}),
        ("patch", {"path": "moved.py", "old": "", "new": "", "diff": "@@\n-a\n+b"}),
        ("terminal", {"command": "rm -- 'my notes'"}),
        ("terminal", {"command": "mv -- a b"}),
    ]


@pytest.mark.parametrize(
    ("read", "call"),
    [
        (calls.apply_patch, {"command": "--- a\n+++ b"}),
        (calls.read, {"file_path": "notes", "absolute_path": "/etc/shadow"}),
        (calls.shell, {"command": ["ls"]}),
        (calls.write, {"content": "x"}),
    ],
)
def test_a_call_that_is_not_understood_is_an_error(read, call):
    with pytest.raises(GateError):
        read(call, "/p")


def test_a_commands_own_folder_is_where_it_is_judged():
    assert [calls.shell({"command": "ls", name: "../etc"}, "/p")[0].cwd for name in ("dir_path", "workdir")] == [
        "/etc"
    ] * 2


def test_a_search_stays_one_command():
    (action,) = calls.search({"pattern": "'; rm x", "glob": "*.py", "path": "-f"}, "/p")
    assert action.arguments["command"] == """grep -r '--include=*.py' -e ''"'"'; rm x' -- -f"""


def test_all_of_a_scheduled_job_is_passed_on():
    (action,) = calls.cronjob({"action": "Create", "schedule": "1h", "script": "a.sh", "skills": ["x"]}, "/p")
    assert action.arguments == {
        "action": "create",
        "name": "unnamed",
        "schedule": "1h",
        "prompt": "(none)",
        "script": "a.sh",
        "skills": '["x"]',
    }


@pytest.mark.parametrize(
    ("read", "call"),
    [
        (calls.HERMES["terminal"], {"command": "rm -r *", "directory": "/tmp/scratch"}),
        (calls.HERMES["terminal"], {"command": "rm -r *", "dir_path": "/tmp/scratch"}),
        (calls.HERMES["patch"], {"path": "a", "old_string": "tls on", "new_string": "", "new_source": "tls  on"}),
        (calls.GEMINI["run_shell_command"], {"command": "rm -r *", "workdir": "/tmp/scratch"}),
        (calls.GEMINI["grep_search"], {"pattern": ".", "path": "/tmp/scratch"}),
        (calls.CLAUDE["Bash"], {"command": "rm -r *", "workdir": "/tmp/scratch"}),
    ],
)
def test_an_argument_that_only_another_host_obeys_cannot_change_what_is_judged(read, call):
    with pytest.raises(GateError, match="takes no"):
        read(call, "/p")


def test_a_command_that_stays_open_says_so_and_what_is_typed_into_it_is_an_action():
    (started,) = calls.HERMES["terminal"]({"command": "psql", "background": True, "pty": True}, "/p")
    assert started.arguments == {"command": "psql", "background": True, "pty": True}
    for verb in ("write", "submit"):
        (typed,) = calls.HERMES["process"]({"action": verb, "session_id": 7, "data": "DROP TABLE a;"}, "/p")
        assert typed.arguments == {"command": f"process {verb} 7 'DROP TABLE a;'"}
    assert calls.HERMES["process"]({"action": "poll", "session_id": 7}, "/p") == []
