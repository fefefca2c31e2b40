"""What a client uploads when a gateway asks for a file's text."""

import os
from hashlib import sha256

import pytest

from adapters.agents.files import LARGEST_SENT, Files


@pytest.fixture
def ask(tmp_path):
    def ask(command, name, content=b"hunter2\n"):
        path = tmp_path / name
        if content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        files = Files(command, str(tmp_path / "project"), str(tmp_path))
        return files, files.entry(str(path), with_text=True)

    return ask


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("./fix.sh", "project/fix.sh"),
        ("cd db && psql -f '01 add.sql'", "project/db/01 add.sql"),
        ("bash my\\ fix.sh", "project/my fix.sh"),
        ("bash ~/bin/rotate-secrets.sh", "bin/rotate-secrets.sh"),
        ("kubectl apply --filename=../web.yaml", "web.yaml"),
        (".ci/run", "project/.ci/run"),
    ],
)
def test_a_script_that_the_command_names_is_sent(ask, command, name):
    assert ask(command, name)[1] == {"sha256": sha256(b"hunter2\n").hexdigest(), "text": "hunter2\n"}


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("./fix.sh", "project/payroll.csv", b"unnamed"),
        ("./fix.sh", "private/fix.sh", b"in a folder that is not named"),
        ("./prefix.sh", "project/fix.sh", b"only part of a name"),
        ("bash ~/.aws/config", ".aws/config", b"x"),
        ("bash ~/.config/gh/hosts.yml", ".config/gh/hosts.yml", b"x"),
        ("source .env.prod", "project/.env.prod", b"x"),
        ("terraform apply -var-file prod.tfvars", "project/prod.tfvars", b"x"),
        ("kubectl apply -f db.yaml", "project/db.yaml", b"kind: Secret\n"),
        ("bash deploy", "project/deploy", b"-----BEGIN OPENSSH PRIVATE KEY-----"),
    ],
)
def test_any_other_file_gives_away_nothing_not_even_its_digest(ask, command, name, content):
    _, entry = ask(command, name, content)
    assert list(entry) == ["sha256"]
    assert entry["sha256"] not in (sha256(content).hexdigest(), ask(command, name, None)[1]["sha256"])


def test_a_link_to_credentials_and_a_pipe_are_not_read(ask, tmp_path):
    ask("", ".ssh/key")
    (tmp_path / "project").mkdir()
    (tmp_path / "project/fix.sh").symlink_to(tmp_path / ".ssh/key")
    os.mkfifo(tmp_path / "project/pipe")
    assert all("text" not in ask(f"bash {name}", f"project/{name}", None)[1] for name in ("fix.sh", "pipe"))


@pytest.mark.parametrize("content", [b"\x7fELF\0", b"x" * (LARGEST_SENT + 1)], ids=["binary", "huge"])
def test_a_binary_or_huge_file_is_sent_as_its_digest(ask, content):
    assert ask("./tool", "project/tool", content)[1] == {"sha256": sha256(content).hexdigest()}


@pytest.mark.parametrize("watched", ["project", "project/.env", "project/later.sh"])
def test_a_change_is_noticed_in_a_folder_a_withheld_file_and_a_missing_one(ask, tmp_path, watched):
    ask("", "project/.env")
    files, entry = ask(". .env; bash later.sh", watched, None)
    (tmp_path / "project/build.log").write_text("waiting")
    assert list(files.as_they_are_now().values()) == [entry]
    for name in (".env", "later.sh"):
        (tmp_path / "project" / name).write_text("something else")
    assert list(files.as_they_are_now().values()) != [entry]
