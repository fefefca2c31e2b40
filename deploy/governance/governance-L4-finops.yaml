# L4 for cloud cost work: the reviewer also clears routine changes. Use with SOUL-finops.md.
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
    - {tool: terminal, match: "aws * purchase-*"}
    - {tool: terminal, match: "aws * create-savings-plan*"}
    - {tool: terminal, match: "aws * modify-*"}
    - {tool: terminal, match: "aws * stop-*"}
