# L4 for database work: the reviewer also clears routine changes. Use with SOUL-dba.md.
trust: L4

platform_toolsets:
  cli: [terminal, file, web, skills]

approvals:
  mode: smart
  timeout: 300

command_allowlist: []

# Never routine, so these go to a person whatever the reviewer thinks.
agent:
  require_approval:
    - {tool: terminal, match: "*alter table *"}
    - {tool: terminal, match: "*alter system *"}
    - {tool: terminal, match: "*alter role *"}
    - {tool: terminal, match: "*alter user *"}
    - {tool: terminal, match: "*create *index *"}
    - {tool: terminal, match: "*grant * to *"}
    - {tool: terminal, match: "*revoke * from *"}
