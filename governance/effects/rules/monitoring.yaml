promtool:
  style: exact
  unsafe: --http.config.file
  help: -h --help
  rules:
    - command: [check config|rules|metrics|web-config, test rules, tsdb list|analyze]
      read: check Prometheus files
      roles: {all: input, --junit: write}
      examples: [promtool check rules alerts.yml]
    - command: query instant|range|series|labels
      remote: true
      values: --start --end --step --time --match -o|--format
      read: query metrics
      roles: {1: url}
      examples: ["promtool query instant http://prometheus:9090 up"]

amtool:
  remote: true
  style: exact
  values: -o|--output
  unsafe: --http.config.file
  help: -h --help
  roles: {--alertmanager.url: url}
  rules:
    - command: [alert|silence query, config show|routes, cluster show, check-config]
      read: inspect alerts
      examples: [amtool alert query severity=page]
    - command: alert|silence
      operands: 0
      read: inspect alerts
      examples: [amtool silence]
    - command: alert|silence add|expire|import|update
      change: change alerts and silences
      examples: [amtool silence add alertname=DiskFull]

logcli:
  remote: true
  style: exact
  values: --since --from --to --limit -o|--output --org-id
  unsafe: --addr --proxy-url --ca-cert --tls-skip-verify --bearer-token-file --part-path-prefix --store-config
  rules:
    - command: query|instant-query|labels|series|stats|volume|volume_range
      read: query logs
      examples: [logcli labels app --since 1h]
