import pytest

from governance.chat_commands import Ballot, Command, parse_ballot, parse_command, unfenced


@pytest.mark.parametrize(
    ("text", "ballot"),
    [
        ("/approve", Ballot("", True)),
        ("  /Approve  `K3F9XQ`\n", Ballot("k3f9xq", True)),
        ("/approve\xa0k3f9xq", Ballot("k3f9xq", True)),
        ("/approve k3f9xq.", Ballot("k3f9xq", True)),
        ("/approve k3f9xq Always", Ballot("k3f9xq", True, "always")),
        ("/approve session", Ballot("", True, "session")),
        ("/deny", Ballot("", False)),
        ("/deny k3f9xq not in a freeze", Ballot("k3f9xq", False, reason="not in a freeze")),
        ("/reject because it is late", Ballot("", False, reason="because it is late")),
        ("/approve if it is safe", None),
        ("/approve k3f9xq but wait", None),
        ("/approve all", None),
        ("/approve k3f9xq b2c4dd", None),
    ],
)
def test_a_typed_vote_is_read_as_people_type_it(text, ballot):
    assert parse_ballot(parse_command(text)) == ballot


@pytest.mark.parametrize("text", ["yes", "ok", "👍", "", "approved?", "approve?", "do not approve", "/var/log is full"])
def test_talk_is_no_command_anywhere(text):
    assert parse_command(text, slashless=True, answers_card=True) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [("APPROVE", Command("approve")), ("Approve.", Command("approve")), ("REJECT: late", Command("deny", "late"))],
)
def test_a_bare_word_is_a_vote_only_in_reply_to_a_card_or_where_no_slash_can_be_typed(text, command):
    assert parse_command(text) is None
    assert parse_command(text, answers_card=True) == parse_command(text, slashless=True) == command


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("stop", Command("stop")),
        ("edit k3f9xq.2 ls -l", Command("edit", "k3f9xq.2 ls -l")),
        ("stop nginx", None),
        ("run the tests", None),
        ("edit the config", None),
        ("new pods are failing", None),
        ("approve it if it is safe", None),
    ],
)
def test_without_a_slash_a_word_is_a_command_only_if_the_rest_fits(text, command):
    assert parse_command(text, slashless=True) == command


def test_a_command_to_run_keeps_its_spacing_and_lines():
    assert parse_command("/run cat <<E\n  a  b\nE") == Command("run", "cat <<E\n  a  b\nE")


@pytest.mark.parametrize("pasted", ["ls -l", "`ls -l`", "```ls -l```", "```\nls -l\n```", "```bash\nls -l\n```"])
def test_a_command_pasted_as_code_loses_its_fence(pasted):
    assert unfenced(pasted) == "ls -l"


@pytest.mark.parametrize("command", ["echo `date`", "`which ls` `pwd`"])
def test_backticks_inside_a_command_stay(command):
    assert unfenced(command) == command
