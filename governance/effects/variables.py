"""Which variables are safe to set, and which hold secrets."""

import re
from typing import Final

from governance.effects.findings import Effect, Finding
from governance.effects.scope import Scope
from governance.effects.words import Word

# The shell or the loader acts on these, exported or not.
_STEERING: Final = (
    r"PATH|CDPATH|HOME|PWD|OLDPWD|IFS|ENV|BASH\w*|SHELL|SHELLOPTS|GLOBIGNORE|GLOBSORT|EXECIGNORE|PS[0-4]|PROMPT_COMMAND"
    r"|POSIXLY_CORRECT|HIST\w+|TEXTDOMAIN\w*|(DY)?LD_\w+|GCONV_PATH|RANDOM|SRANDOM|OPTIND|SECONDS|LINENO|TMOUT|MAILCHECK"
    r"|path|cdpath|fpath|NULLCMD|READNULLCMD"
)
# These are often exported already, so that a plain assignment reaches programs too.
_OFTEN_EXPORTED: Final = (
    r"(AWS|AZURE|CLOUDSDK|GOOGLE|GIT|GH|DOCKER|HELM|VAULT|TF|MYSQL|SSH|SSL|XDG|ANSIBLE|CURL|NODE|PYTHON)_\w+"
    r"|KUBE\w+|PG[A-Z]+|PYTHON[A-Z]+|(?i:\w+_proxy)|\w*PAGER|EDITOR|VISUAL|LESS\w*|TMPDIR"
)
_PLAIN: Final = (
    r"LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLUMNS|LINES|NO_COLOR|CLICOLOR|FORCE_COLOR|TIME_STYLE|CI|DEBIAN_FRONTEND"
    # Names that scripts use for their own values, and that no tool acts on.
    r"|NS|NAMESPACE|POD|NODE|APP|NAME|REGION|CLUSTER|BUCKET|START|END|SINCE|FROM|TO|DATE|TODAY|TABLE|DB|ID|[A-Z]"
    r"|(?!\w*_proxy$|npm_)[a-z][a-z0-9_]*"
)
_SECRET: Final = (
    r"(?i)(?!.*_(FILE|PATH|DIR|NAME|ID|ARN|SOCK)$)"
    r"(.*(SECRET|TOKEN|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|API_?KEY|PRIVATE_?KEY).*"
    r"|.+_(KEY|PASS|PWD|AUTH|DSN|PAT)|(DATABASE|DB|REDIS|MONGO(DB)?|POSTGRES|AMQP)_UR[LI])"
)


def is_harmless_setting(name: str, value: Word) -> bool:
    """Whether any program may be given this variable."""
    if name.endswith("PAGER"):
        return value.literal and value.text in ("", "cat")
    return re.fullmatch(_PLAIN, name) is not None


def is_secret(name: str, scope: Scope) -> bool:
    value = scope.report.context.environment.get(name, "")
    return bool(re.fullmatch(_SECRET, name) or re.search(r"://[^/@\s:]*:[^/@\s]+@", value[:2000]))


def show_variable(name: str, scope: Scope, part: str) -> None:
    """The variable's value reaches the output."""
    if is_secret(name, scope):
        tags = frozenset({"capability:data_read:process_env"})
        reason = f"${name} holds a credential."
        scope.report.add(Finding(Effect.SECRET, "print a secret variable", part, reason, "shell", scope.remote, tags))


def assign(name: str, value: Word, scope: Scope, part: str, *, export: bool = False) -> None:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        scope.report.unknown("computed variable name", part, f"The shell may evaluate `{name}` as code.")
        return
    if re.fullmatch(_STEERING, name) and not (name == "path" and not scope.remote):
        scope.report.unknown("change what commands run", part, f"Setting {name} changes what later words mean.")
    exported = export or name in scope.report.context.environment or re.fullmatch(_OFTEN_EXPORTED, name)
    scope.set(name, value, export=bool(exported))
