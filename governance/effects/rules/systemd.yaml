# systemd's smaller tools, D-Bus and other process supervisors.

# An address that names a program runs it.
varlinkctl:
  switches: --no-pager -j
  closed: true
  rules:
    - command: info|list-interfaces|list-methods|introspect re:/run/systemd/([\w-]+/)?io\.systemd\.[\w.]+
      read: show services
      examples: [varlinkctl info /run/systemd/resolve/io.systemd.Resolve]

systemd-hwdb:
  rules:
    - command: query
      only: ""
      read: show hardware
      examples: [systemd-hwdb query usb:v046D]
    - command: update
      change: reload device rules
      examples: [systemd-hwdb update]

systemd-sysusers, systemd-sysctl, systemd-binfmt:
  switches: --cat-config --tldr --no-pager
  rules:
    - with: --cat-config --tldr
      only: --cat-config --tldr --no-pager
      operands: 0
      read: show services
      examples: [systemd-sysusers --cat-config]
    - change: change system settings
      examples: [systemd-sysusers]

systemd-machine-id-setup, systemd-firstboot:
  change: change system settings
  examples: [systemd-machine-id-setup]

systemd-notify:
  switches: --booted
  rules:
    - with: --booted
      only: --booted
      operands: 0
      read: show services
      examples: [systemd-notify --booted]

systemd-repart:
  values: --dry-run --empty --factory-reset
  rules:
    - with: --dry-run --empty --factory-reset
      without: --dry-run=yes|true
      destroy: change partitions
      examples: [systemd-repart --empty=force --dry-run=no /dev/sdb]

gdbus:
  values: -d|--dest -o|--object-path
  switches: -y|--system -e|--session -x|--xml -r|--recurse -p|--only-properties
  closed: true
  rules:
    - command: introspect
      read: show services
      examples: [gdbus introspect --system --dest org.freedesktop.login1 --object-path /]

dbus-monitor:
  reason: They can carry passwords.
  secret: print messages between programs
  examples: [dbus-monitor --session]

svstat, svok, s6-svstat, s6-svok, s6-svdt:
  closed: true
  read: show services
  examples: [svstat /service/app]

svc, s6-svc:
  tags: system_mutate:service_mgmt
  change: configure services
  examples: [svc -d /service/app]

tai64n, tai64nlocal, s6-tai64nlocal:
  closed: true
  read: filter text
  examples: [tai64nlocal]
