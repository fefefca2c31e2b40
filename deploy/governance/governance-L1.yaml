# L1, assistive: the agent proposes in words and runs nothing.
platform_toolsets:
  cli: [web, skills]

approvals:
  mode: manual
  timeout: 300

command_allowlist: []
