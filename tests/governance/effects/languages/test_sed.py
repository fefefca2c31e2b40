import random
import shutil
import subprocess

import pytest

from governance.effects.languages.reach import Reach
from governance.effects.languages.sed import analyse_sed


@pytest.mark.parametrize(
    "script",
    [
        "",
        "10,20p",
        "$d",
        "0~4p",
        "/error/,+3p",
        "/start/I,/end/!d",
        r"\,/var/www,p",
        "s/old/new/g",
        "s|/w x|e|2",
        r"s/a\/w x/b/",
        "s/[^/]*$//",
        "s/[][]//g",
        "s/[[:space:]]*#.*//;/^$/d",
        r":a;N;$!ba;s/\n/ /g",
        "/^BEGIN/,/^END/{/^#/d;p}",
        "y/wer/WER/",
        "5q;2q 1",
        "1i w header; e id",
        "$a\\\nw one\\\ne two",
        "# w notes\np",
        "s/a/b\\\nw c/",
    ],
)
def test_a_script_that_only_edits_its_stream_reaches_nothing(script):
    assert analyse_sed(script) == Reach()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("w out", Reach(writes=["out"])),
        ("/x/!Wout; p", Reach(writes=["out; p"])),
        ("s/a/b/gw out", Reach(writes=["out"])),
        ("s/[/]/b/ w out", Reach(writes=["out"])),
        ("1{p;w out\n}", Reach(writes=["out"])),
        (":a;w out", Reach(writes=["out"])),
        (":a w out", Reach(writes=["out"])),
        ("a text\nw out", Reach(writes=["out"])),
        ("a text\\\\\nw out", Reach(writes=["out"])),
        ("# note\\\nw out", Reach(writes=["out"])),
        ("1r /etc/shadow\n2R b", Reach(reads=["/etc/shadow", "b"])),
        ("1e rm -r x; id", Reach(commands=["rm -r x; id"])),
    ],
)
def test_files_and_commands_are_found(script, expected):
    assert analyse_sed(script) == expected


@pytest.mark.parametrize(
    "script",
    ["e", "s/a/b/e", "s/a/b/ge;p", r"e echo \x3b id", "s/a/b", "s/[/b/", "w", "k", "1,", "p x", ":a;a\\\nw out"],
)
def test_what_cannot_be_told_is_doubted(script):
    assert analyse_sed(script).doubt


def sandboxed_sed(script):
    """With `--sandbox`, GNU sed refuses a script that has `e`, `r` or `w` before it opens anything."""
    return subprocess.run(["sed", "--sandbox", "-n", "-e", script], input=b"", capture_output=True, env={"LC_ALL": "C"})


def test_whatever_gnu_sed_takes_for_a_file_or_command_is_seen():
    if not shutil.which("sed") or sandboxed_sed("p").returncode:
        pytest.skip("needs GNU sed")
    pieces = [*"/[]\\;\n {}#!,ep", "s/a/b/", "s/", "y/", "/x/", "[:alpha:]", "[^", "a", "i\\", ":l", "b", "w f", "r f"]
    generator = random.Random(1)
    scripts = {"".join(generator.choices(pieces, k=generator.randint(2, 7))) for _ in range(8000)}
    cleared = [script for script in sorted(scripts) if set(script) & set("erw") and analyse_sed(script) == Reach()]
    assert len(cleared) > 100
    assert [script for script in cleared if b"sandbox" in sandboxed_sed(script).stderr] == []
