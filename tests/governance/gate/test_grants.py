import json

import pytest

from governance.clearance import Clearance
from governance.verdict import Grant

RESTART = "systemctl restart nginx"


def allowing(*entries):
    return f"channels: {{ops: 'slack:C1'}}\ncommand_allowlist: {json.dumps(entries)}"


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("git push origin main", "allow"),
        ("git  push 'origin' main", "allow"),
        ("git push --force origin main", "ask"),
        ("git push origin +main", "ask"),
        ("git push $X", "ask"),
        ("git push origin main; systemctl restart nginx", "ask"),
        ("git push origin main > /etc/motd", "ask"),
        ("GIT_SSH=./x git push origin", "ask"),
        ("sudo git push origin", "ask"),
        ("sh -c 'git push origin main; systemctl restart nginx'", "ask"),
        ("git commit -m push", "ask"),
    ],
)
def test_a_glob_covers_only_a_change_in_one_plain_command(gate, command, decision):
    assert gate(allowing("git push *")).shell(command).decision == decision


@pytest.mark.parametrize("command", ["rm -rf build", "./fix.sh", "cat ~/.aws/credentials", f"sudo {RESTART}"])
def test_even_the_widest_glob_stops_there(gate, command):
    assert gate(allowing("*", "sudo *")).shell(command).decision == "ask"
    assert gate(allowing(command)).shell(command).decision == "allow"


@pytest.mark.parametrize(
    ("branch", "decision"), [("feature/login-2", "allow"), ("feature/x:main", "ask"), ("feature/x main", "ask")]
)
def test_with_one_name_a_wildcard_covers_no_separator_or_further_word(gate, branch, decision):
    entry = {"pattern": "git push origin feature/*", "one_name": True}
    assert gate(allowing(entry)).shell(f"git push origin {branch}").decision == decision


def test_always_does_not_reach_files_on_another_agents_machine(gate):
    command = "kubectl apply -f app.yaml"
    config = gate(allowing({"exact": command, "added": "2020-01-01"}))
    assert config.shell(command).decision == "allow"
    lent = config.shell(command, elsewhere=True)
    assert (lent.decision, lent.scopes) == ("ask", ("once", "session"))


def test_a_glob_that_spells_out_sudo_and_its_program_can_run(gate):
    verdict = gate(allowing("sudo systemctl restart *")).shell(f"sudo {RESTART}")
    assert (verdict.decision, verdict.clearance) == ("allow", Clearance.UNCONFINED)


def test_a_wildcard_never_stands_for_a_host(gate):
    config = gate(allowing("curl -X POST https://hooks.test/*", "curl -X POST https://hooks.test*"))
    assert config.shell("curl -X POST https://hooks.test/a").decision == "allow"
    assert config.shell("curl -X POST https://hooks.test/a https://other.test").decision == "ask"
    assert config.shell("curl -X POST https://hooks.test.other.test/").decision == "ask"


def test_a_category_covers_that_finding_alone(gate):
    config = gate(allowing("SQL DROP"))
    assert config.shell("psql -c 'DROP TABLE IF EXISTS old'").clearance is Clearance.APPROVED
    assert config.shell("psql -c 'DROP TABLE IF EXISTS old'").decision == "allow"
    assert config.shell("psql -c 'DROP TABLE old; TRUNCATE new'").decision == "ask"
    assert config.shell("psql -c 'DROP TABLE old' && rm -rf x").decision == "ask"
    assert config.shell("psql -c 'DROP TABLE old' > /srv/log").decision == "ask"
    assert config.shell("psql -o /srv/log -c 'DROP TABLE old'").decision == "ask"
    assert config.shell("sudo psql -c 'DROP TABLE old'").decision == "ask"


@pytest.mark.parametrize("command", ["rm -rf build", "find build -delete"])
def test_recursive_delete_covers_the_removal_of_files_that_it_implies(gate, command):
    config = gate(allowing("recursive delete"))
    assert config.shell(command).decision == "allow"
    assert config.shell(f"{command}; rm other").decision == "ask"
    assert config.shell(f"{command} > /srv/data").decision == "ask"
    assert config.shell("rm -rf /etc/nginx").decision == "ask"


def test_an_always_entry_is_neither_a_glob_nor_a_category(gate):
    config = gate(allowing({"exact": "systemctl restart *"}, {"exact": "SQL DROP"}))
    assert config.shell(RESTART).decision == "ask"
    assert config.shell("psql -c 'DROP TABLE old'").decision == "ask"
    assert config.shell("systemctl restart *").decision == "allow"


def test_an_entry_keeps_to_its_channel_and_its_time(gate):
    config = gate(allowing({"pattern": RESTART, "channel": "ops", "expires": "2030-01-01"}))
    assert config.shell(RESTART, at="ops").decision == "allow"
    assert config.shell(RESTART, at="slack").decision == "ask"
    assert config.shell(RESTART, at="ops", now=1_893_456_000).decision == "ask"


def test_a_session_grant_covers_this_exact_call_for_eight_hours(gate):
    config = gate()
    grants = [Grant("terminal", config.shell("rm -rf build").grant, config.now)]
    assert config.shell("rm -rf build", grants=grants).rule == "grant:session"
    assert config.shell("rm -rf build other", grants=grants).decision == "ask"
    assert config.shell("rm -rf build", grants=grants, now=config.now + 8 * 3600).decision == "ask"


def test_a_fetch_grant_covers_its_host_and_no_other_tool(gate):
    config = gate(allowing({"exact": "docs.test", "tool": "web_fetch"}))
    assert config.call("web_fetch", {"url": "https://docs.test/other"}).decision == "allow"
    assert config.call("web_fetch", {"url": "https://a.docs.test/"}).decision == "ask"
    assert config.shell("docs.test").decision == "ask"


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("./fix.sh", "fix.sh"),
        ("./fix.sh", "sourced-by-it.sh"),
        ("psql -f change.sql", "change.sql"),
        ("kubectl apply -f manifests", "manifests/new.yaml"),
        ("cp site.conf /etc/nginx/site.conf", "site.conf"),
        ("tee /etc/motd < motd", "motd"),
        ("terraform apply -auto-approve", "main.tf"),
    ],
)
def test_a_grant_does_not_cover_a_file_that_the_agent_then_rewrote(gate, command, file):
    config = gate()
    grants = [Grant("terminal", command, config.now - 60)]
    (path,) = config.write(file).writes
    assert config.shell(command, grants=grants, written={path: config.now - 90}).decision == "allow"
    assert config.shell(command, grants=grants, written={path: config.now - 30}).decision == "ask"
    assert "suspended" in gate(allowing(command)).shell(command, written={path: config.now - 90}).remarks[0]


@pytest.mark.parametrize("entry", ["cp /etc/hosts /srv/hosts", "cp /etc/hosts *"])
def test_a_granted_command_does_not_suspend_its_own_grant(gate, entry):
    config = gate(allowing(entry))
    first = config.shell("cp /etc/hosts /srv/hosts")
    assert config.shell("cp /etc/hosts /srv/hosts", written=dict.fromkeys(first.writes, config.now)).decision == "allow"


def test_an_unrelated_file_leaves_a_grant_alone(gate):
    config = gate(allowing(RESTART))
    assert config.shell(RESTART, written={str(config.workspace / "notes.md"): config.now}).decision == "allow"


def test_the_right_entry_is_found_among_a_thousand(gate):
    config = gate(allowing(*(f"systemctl restart app{number}-*" for number in range(1000))))
    assert config.shell("systemctl restart app737-web").rule == "command_allowlist:systemctl restart app737-*"
    assert config.shell("systemctl restart app1000-web").decision == "ask"
