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

otelcol, otelcol-contrib:
  style: exact
  rules:
    - command: components
      only: ""
      read: show services
      examples: [otelcol components]

awslogs:
  remote: true
  style: exact
  closed: true
  values: --profile --aws-region -s|--start -e|--end -f|--filter-pattern -p|--log-group-prefix -q|--query
  switches: -w|--watch -G|--no-group -S|--no-stream --timestamp --ingestion-time
  safe_env: AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  rules:
    - command: get|groups|streams
      read: query logs
      examples: [awslogs get /app/web ALL --start='1h ago']

sentry-cli:
  remote: true
  style: exact
  values: -o|--org -p|--project
  rules:
    - command: [info, releases|projects|organizations|issues|events|monitors|repos|deploys list, releases info]
      closed: true
      # The folder's settings can name another server.
      hidden_code: true
      uses: {input: .}
      read: inspect alerts
      examples: [sentry-cli releases list]
    - command: "* delete"
      destroy: delete hosted resources
      examples: [sentry-cli releases delete 1.2]

pd:
  remote: true
  style: exact
  values: -s|--statuses -u|--urgencies --since --until --limit --output -i|--ids
  switches: -j|--json -m|--me
  rules:
    - command: [incident|service|schedule|team|user|ep list, incident alerts|log, schedule|ep oncall]
      closed: true
      read: inspect alerts
      examples: [pd incident list]
    - command: incident ack|resolve|assign|create|merge
      change: change alerts and silences
      examples: [pd incident ack -i Q1]

k8sgpt:
  remote: true
  style: exact
  closed: true
  values: -n|--namespace -f|--filter -o|--output
  rules:
    # With `--explain` it sends its findings to a model.
    - command: [analyze|version, filters list]
      read: inspect a cluster
      examples:
        read: [k8sgpt analyze --namespace prod]
        unknown: [k8sgpt analyze --explain]

prometheus, alertmanager, node_exporter, blackbox_exporter, thanos, loki, promtail, tempo, mimir, alloy, grafana-server, victoria-metrics, vmagent, fluentd, logstash:
  unknown: run a monitoring server
  examples:
    unknown: [prometheus --config.file prometheus.yml]
    read: [prometheus --version]
