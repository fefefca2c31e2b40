# L3, proposal: a reviewer model also clears harmless commands that the gate has no rule for.
platform_toolsets:
  cli: [terminal, file, web, skills]

approvals:
  mode: smart
  timeout: 300

command_allowlist: []
