# L4 for Kubernetes work: the reviewer also clears routine changes. Use with SOUL-kubernetes.md.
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
    - {tool: terminal, match: "kubectl *cordon *"}
    - {tool: terminal, match: "kubectl *taint *"}
    - {tool: terminal, match: "kubectl *--replicas?0*"}
    - {tool: terminal, match: "kubectl *create *rolebinding *"}
