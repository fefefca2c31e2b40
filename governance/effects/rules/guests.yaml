# The agents of hypervisors, clouds and vendors that run inside a host.

vmware-toolbox-cmd:
  rules:
    - command: [stat balloon|swap|memlimit|memres|cpures|cpulimit|speed|hosttime, timesync|upgrade status, disk list]
      only: ""
      read: show system information
      examples: [vmware-toolbox-cmd stat balloon]
    - command: [disk shrink|wipe|shrinkonly, timesync enable|disable]
      change: change system settings
      examples: [vmware-toolbox-cmd disk shrink /]

waagent:
  style: words
  rules:
    - any_operand: -deprovision* --deprovision*
      reason: It removes host keys, leases and, if asked, the last account.
      destroy: deprovision this host
      examples: [waagent -deprovision+user]
    - command: -version
      operands: 0
      read: show a version
      examples: [waagent -version]

amazon-ssm-agent, amazon-cloudwatch-agent:
  style: go
  switches: -version
  closed: true
  rules:
    - with: -version
      operands: 0
      read: show a version
      examples: [amazon-ssm-agent -version]

amazon-cloudwatch-agent-ctl:
  values: -a -m
  rules:
    - with: -a=status
      only: -a -m
      operands: 0
      read: show services
      examples: [amazon-cloudwatch-agent-ctl -m ec2 -a status]
    - with: -a=start|stop
      only: -a -m
      change: configure services
      examples: [amazon-cloudwatch-agent-ctl -a stop]

ssm-cli:
  values: --output
  closed: true
  rules:
    - command: get-diagnostics|get-instance-information
      read: show system information
      examples: [ssm-cli get-instance-information]

ebsnvme-id:
  switches: -v|--volume -b|--block-dev -u|--udev
  closed: true
  roles: {all: list}
  read: show disks
  examples: [ebsnvme-id -v /dev/nvme1n1]

insights-client:
  switches: --status
  closed: true
  rules:
    - with: --status
      operands: 0
      read: show services
      examples: [insights-client --status]

sos, sosreport:
  switches: -l|--list-plugins --list-profiles --list-presets --batch
  rules:
    - with: -l --list-profiles --list-presets
      only: -l --list-profiles --list-presets
      every_operand: report
      read: show system information
      examples: [sos report --list-plugins]
    - only: --batch
      every_operand: report
      change: collect a support archive
      examples: [sos report --batch]
