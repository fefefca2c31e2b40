"""The commits that a force push or a hard reset would drop."""

import re
from collections.abc import Callable, Generator, Sequence
from functools import partial
from shlex import quote
from typing import Final, TypeAlias

from governance.effects.arguments import parse
from governance.effects.findings import SimpleCommand
from governance.effects.words import Word
from governance.previews.probe import (
    Measurement,
    Output,
    Steps,
    UnmeasurableError,
    call,
    counted,
    flags,
    found,
    literal,
    printed,
    sample,
    understood,
    written,
)

_GLOBAL: Final = flags("-C -c --git-dir --work-tree", "-P|--no-pager")._replace(flags_end=1)
_RESET: Final = flags(switches="--hard -q|--quiet")
_PUSH: Final = flags(
    "-o|--push-option",
    """-f|--force --force-with-lease --force-if-includes -u|--set-upstream -q|--quiet -v|--verbose --no-verify --atomic
    --progress --porcelain -n|--dry-run""",
)
_NAME: Final = re.compile(r"[\w@][\w./@{}~^-]*")
# These send a push somewhere other than the branch of the same name, at the address that ls-remote asks.
_REROUTING: Final = r"^(push\.default|remote\..*\.(push|pushurl|mirror)|url\..*\.pushinsteadof)$"
_SHOWN: Final = 3

Git: TypeAlias = Callable[[str], str]


def git(command: SimpleCommand) -> list[Measurement]:
    subcommand, *words = parse(command.arguments, _GLOBAL).operands or [Word("")]
    if subcommand.text == "reset" and Word("--hard") in words:
        return [Measurement("git reset --hard", partial(_reset, command, words))]
    if subcommand.text == "push":
        arguments = parse(words, _PUSH)
        given = {flag.name for flag in arguments.flags}
        forced = given & {"-f", "--force-with-lease", "--mirror"} or any(word.text[:1] == "+" for word in words)
        if forced and "-n" not in given:
            return [Measurement("git push --force", partial(_push, command, words))]
    return []


def moves_a_branch(command: SimpleCommand) -> bool:
    operands = parse(command.arguments, _GLOBAL).operands
    return bool(operands) and operands[0].text not in ("fetch", "add", "stash", "clean", "push")


def _git_of(command: SimpleCommand) -> Git:
    parts = []
    for flag in understood(command.arguments, _GLOBAL).flags:
        if flag.name == "-c":
            raise UnmeasurableError("a probe does not take -c")
        if flag.value:
            parts += [flag.name, written(flag.value)]
    return partial(call, command, *parts)


def _name(text: str) -> str:
    if not _NAME.fullmatch(text) or ".." in text:
        raise UnmeasurableError(f"{text or 'the empty name'} is not a plain name")
    return text


def _reset(command: SimpleCommand, words: Sequence[Word]) -> Steps:
    run = _git_of(command)
    targets = [_name(literal(word)) for word in understood(words, _RESET).operands]
    commits = yield from _dropped(run, targets[0] if targets else "HEAD", "HEAD")
    changed = printed((yield run("--no-optional-locks diff --shortstat HEAD --")))
    files = re.search(r"(\d+) files? changed", changed)
    return f"drops {commits}" + (f"; discards uncommitted changes in {counted(int(files[1]), 'file')}" if files else "")


def _dropped(run: Git, new: str, old: str) -> Generator[str, Output, str]:
    span = quote(f"{new}..{old}")
    total = int(found(r"^(\d+)$", (yield run(f"rev-list --count {span} --")))[1])
    if not total:
        return "no commits"
    log = printed((yield run(f"log --no-color --no-show-signature -n {_SHOWN} --format='%h %s' {span} --")))
    return f"{counted(total, 'commit')}: {sample(log.splitlines(), total)}"


def _push(command: SimpleCommand, words: Sequence[Word]) -> Steps:
    run = _git_of(command)
    arguments = understood(words, _PUSH)
    remote, *refspecs = [literal(word) for word in arguments.operands] or [""]
    rerouting = yield run(f"config --name-only --get-regexp {quote(_REROUTING)}")
    for key in rerouting.text.split() if rerouting.succeeded else ():
        if key != "push.default" or (yield run("config --get push.default")).text.strip() not in ("simple", "current"):
            raise UnmeasurableError(f"the setting {key.rpartition('.')[2]} decides where it goes")
    if not remote:
        branch = yield from _full_name(run, "HEAD")
        remote = printed((yield run(f"for-each-ref --format='%(push:remotename)' {quote(branch)}"))).strip() or "origin"
    if not re.fullmatch(r"\w[\w.-]*", remote):
        raise UnmeasurableError("the remote is not given by its name")
    all_forced = any(flag.name in ("-f", "--force-with-lease") for flag in arguments.flags)
    lines = []
    for refspec in refspecs or ["HEAD"]:
        if all_forced or refspec.startswith("+"):
            lines.append((yield from _overwritten(run, remote, refspec.removeprefix("+"))))
    return "; ".join(lines)


def _full_name(run: Git, name: str) -> Generator[str, Output, str]:
    full = printed((yield run(f"rev-parse --symbolic-full-name {quote(name)} --"))).partition("\n")[0]
    if not full.startswith("refs/"):
        raise UnmeasurableError(f"{name} is not a branch or a tag")
    return full


def _overwritten(run: Git, remote: str, refspec: str) -> Generator[str, Output, str]:
    """Asks the remote, since the clone's idea of it is stale in just the case that loses work."""
    source, _, target = refspec.partition(":")
    _name(source)
    target = _name(target) if target else (yield from _full_name(run, source))
    refs = [target] if target.startswith("refs/") else [f"refs/heads/{target}", f"refs/tags/{target}"]
    listing = printed((yield run(f"ls-remote {remote} {' '.join(map(quote, refs))}")))
    tips = [tip for tip, ref in re.findall(r"^([0-9a-f]{40,})\t(\S+)$", listing, re.MULTILINE) if ref in refs]
    place = f"{remote}/{target.removeprefix('refs/heads/')}"
    if not tips:
        return f"creates {place} and drops no commits"
    if not (yield run(f"cat-file -e {tips[0]}")).succeeded:
        return f"drops at least 1 commit from {place} that this clone has never fetched ({tips[0][:7]})"
    return f"from {place}, drops {(yield from _dropped(run, source, tips[0]))}"
