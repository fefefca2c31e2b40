# L2, advisory: reads run, and everything else asks.
platform_toolsets:
  cli: [terminal, file, web, skills]

approvals:
  mode: manual
  timeout: 300

command_allowlist: []
