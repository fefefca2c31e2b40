"""The little languages that commands carry inside their arguments."""

from typing import Final

TAGS: Final = frozenset(
    {"data_read:auth_authority", "data_read:process_env", "download_and_exec", "filesystem_write", "spawns_process"}
    | {"network_exfil:http_upload", "network_probe:http_get", "network_probe:http_mutate"}
    | {"read_only:text_transform", "script_execution:awk"}
    | {f"stdin_exec:{name}" for name in ("shell", "python", "perl", "ruby", "node", "php")}
)
"""Every tag that one of them adds. It stands here so that checking a policy imports none of them."""
