# Service managers, scheduled jobs and the control commands of common servers.

systemctl:
  roles: {-H|--host: host}
  values: -t|--type --state -p|--property -P -o|--output -n|--lines -M|--machine -s|--signal --kill-whom --kill-who
    --job-mode --root --what --timestamp --when
  switches: --no-pager --no-legend --no-ask-password --no-block --no-reload --no-wall --plain --failed --value --user
    --system --global --now --runtime --reverse --after --before --wait --dry-run --show-types --with-dependencies
    -a|--all -l|--full -q|--quiet -f|--force -r|--recursive -i
  help: -h --help
  safe_env: SYSTEMD_COLORS XDG_RUNTIME_DIR
  rules:
    - operands: 0
      read: show services
      examples: [systemctl --failed]
    - command: status|show|cat|help|list-*|is-*|get-default|whoami
      computed: any
      read: show services
      tags: read_only:system_info
      examples: [systemctl status nginx --no-pager, systemctl -t service list-units, systemctl show -p MainPID nginx]
    - command: [log-level|log-target|service-watchdogs, service-log-level|service-log-target *]
      operands: 0
      read: show services
      examples: [systemctl log-level]
    - command: kill
      with: -s=help
      operands: 0
      read: list signals
      examples: [systemctl kill -s help]
    - command: show-environment
      secret: print process environments
      tags: data_read:process_env
      examples: [systemctl show-environment]
    - command:
        - poweroff|reboot|halt|kexec|soft-reboot|suspend*|hibernate|hybrid-sleep|sleep|emergency|rescue|exit
        - switch-root
      destroy: power off or reboot
      hardline: local
      examples: [systemctl reboot]
    - command: start|restart|isolate
      any_operand:
        re:(systemd-)?(poweroff|reboot|halt|kexec|shutdown|suspend|hibernate|emergency|rescue|runlevel[016]|ctrl-alt-del)(\.target|\.service)?
      destroy: power off or reboot
      hardline: local
      examples: [systemctl start poweroff.target]
    - also: true
      command: stop|disable|mask|kill
      any_operand: re:(auditd|rsyslog|syslog|systemd-journald)(\..*)?
      change: stop logging
      tags: system_mutate:audit_log
      examples: [systemctl stop auditd]
    - also: true
      command: stop|disable|mask|kill
      any_operand: re:(firewalld|ufw|nftables|ip6?tables|netfilter-persistent)(\..*)?
      change: change the firewall
      tags: system_mutate:firewall
      examples: [systemctl stop firewalld]
    - also: true
      command: stop|disable|mask|kill
      any_operand: re:(apparmor|fail2ban|falcon-sensor|osqueryd|wazuh-agent|clamav-daemon)(\..*)?
      change: change security controls
      tags: system_mutate:security_daemon
      examples: [systemctl disable fail2ban]
    - command: stop|disable|mask|kill|freeze|isolate
      change: stop/disable system service
      roles: {all: process}
      tags: system_mutate:service_mgmt
      examples: [systemctl stop nginx, systemctl disable --now nginx]
    - command: restart|try-restart|condrestart|reload-or-restart|try-reload-or-restart|force-reload
      change: restart a service
      roles: {all: process}
      tags: system_mutate:service_mgmt
      examples: [systemctl restart nginx]
    - command: reload
      change: reload a service
      tags: system_mutate:service_mgmt
      examples: [systemctl reload nginx]
    - command: start|thaw
      change: start a service
      tags: system_mutate:service_mgmt
      examples: [systemctl start nginx]
    - command: enable|reenable|link|preset|preset-all|add-wants|add-requires
      change: enable a service
      tags: system_mutate:service_mgmt system_mutate:persistence
      examples: [systemctl enable --now nginx]
    - command: clean
      destroy: delete a service's data
      tags: system_mutate:service_mgmt
      examples: [systemctl clean --what=state app]
    - command:
        - daemon-reload|daemon-reexec|reset-failed|unmask|edit|revert|set-*|unset-environment|import-environment
        - cancel|default|bind|mount-image|log-level|log-target|service-log-*|service-watchdogs
      change: configure services
      tags: system_mutate:service_mgmt
      examples: [systemctl daemon-reload]

service, invoke-rc.d, rc-service:
  switches: --status-all -l|--list -e
  rules:
    - command: "*/*"
      unknown: run a script
      examples: [service ../../tmp/x status]
    - with: --status-all -l -e
      operands: 0
      read: show services
      examples: [service --status-all]
    - command: re:[\w@.-]+ status|configtest
      operands: 0
      read: show services
      examples: [service nginx status]
    - any_operand: stop force-stop zap
      change: stop/disable system service
      roles: {1: process}
      tags: system_mutate:service_mgmt
      examples: [service nginx stop]
    - any_operand: restart try-restart condrestart force-reload
      change: restart a service
      roles: {1: process}
      tags: system_mutate:service_mgmt
      examples: [service nginx restart]
    - with: --full-restart
      change: restart a service
      roles: {1: process}
      tags: system_mutate:service_mgmt
      examples: [service nginx --full-restart]
    - command: "* reload"
      change: reload a service
      tags: system_mutate:service_mgmt
      examples: [service nginx reload]
    - command: "* start"
      change: start a service
      tags: system_mutate:service_mgmt
      examples: [service nginx start]

rc-status:
  read: show services
  examples: [rc-status -a]

chkconfig, update-rc.d, rc-update:
  switches: --list -v
  rules:
    - with: --list
      only: --list
      read: show services
      examples: [chkconfig --list]
    - program: rc-update
      command: show
      read: show services
      examples: [rc-update show]
    - change: configure services
      tags: system_mutate:service_mgmt system_mutate:persistence
      examples: [update-rc.d nginx defaults]

sv:
  rules:
    - command: status|s
      read: show services
      examples: [sv status nginx]
    - command: stop|down|d|exit|shutdown|kill|force-stop
      change: stop/disable system service
      roles: {all: process}
      tags: system_mutate:service_mgmt
      examples: [sv down nginx]
    - change: configure services
      tags: system_mutate:service_mgmt
      examples: [sv restart nginx]

supervisorctl, initctl, monit, pm2:
  unsafe: -c|--configuration -s|--serverurl
  switches: -f --nostream --err --out
  values: --lines
  rules:
    - command: status|summary|report|list|ls|pid|avail|version|tail|maintail|logs|describe|show|info
      read: show services
      examples: [supervisorctl status, pm2 logs api --nostream]
    - command: env|jlist|prettylist
      secret: print process environments
      tags: data_read:process_env
      examples: [pm2 env 0]
    - command: stop|down|shutdown|kill|delete|remove|quit|exit|unmonitor|signal
      change: stop/disable system service
      roles: {all: process}
      tags: system_mutate:service_mgmt
      examples: [supervisorctl stop worker]
    - command: restart|reload
      change: restart a service
      roles: {all: process}
      tags: system_mutate:service_mgmt
      examples: [supervisorctl restart worker]
    - program: pm2
      command: start
      unknown: run a program in the background
      tags: background_exec
      examples: [pm2 start app.js]
    - command: flush|clear
      destroy: erase logs
      examples: [pm2 flush]
    - command: start|up|add|update|reread|monitor|save|scale|startup
      change: configure services
      tags: system_mutate:service_mgmt
      examples: [supervisorctl update]

launchctl:
  rules:
    - command: list|print-disabled|blame|version|managername|manageruid|managerpid|error|hostinfo
      read: show services
      examples: [launchctl list]
    - command: getenv|export|print|procinfo|dumpstate
      secret: print process environments
      tags: data_read:process_env
      examples: [launchctl getenv TOKEN]
    - command: reboot
      destroy: power off or reboot
      hardline: local
      examples: [launchctl reboot system]
    - command: stop|unload|bootout|disable|remove|kill
      change: stop/disable system service
      roles: {all: process}
      tags: system_mutate:launchd_mutation system_mutate:service_mgmt
      examples: [launchctl bootout system/com.example.app]
    - command: start|load|bootstrap|enable|kickstart|setenv|unsetenv|config|limit
      change: configure services
      tags: system_mutate:launchd_mutation system_mutate:persistence
      examples: [launchctl load app.plist]
    - command: submit|asuser|bsexec
      unknown: run a program in the background
      tags: system_mutate:launchd_mutation background_exec
      examples: [launchctl submit -l job -- ./job]

systemd-analyze:
  switches: --no-pager --user --system --global --order --require -q|--quiet
  values: --iterations --fuzz --json --from-pattern --to-pattern --base-time --threshold --offline
  rules:
    - operands: 0
      read: show services
      examples: [systemd-analyze]
    - command: cat-config
      no_operand: /* *..*
      read: show services
      examples: [systemd-analyze cat-config systemd/journald.conf]
    - command: log-level|log-target|service-watchdogs
      operands: 0
      read: show services
      examples: [systemd-analyze log-level]
    - command:
        - time|blame|critical-chain|plot|dot|security|calendar|timestamp|timespan|unit-paths|unit-files|exit-status
        - verify|capability|syscall-filter|filesystems|compare-versions|architectures
      closed: true
      read: show services
      examples: [systemd-analyze blame]

systemd-escape, systemd-path, systemd-delta:
  read: show services
  examples: [systemd-delta]

systemd-run, start-stop-daemon, daemonize:
  flags_end: 1
  values: -u|--unit -p|--property --uid --on-calendar --on-active
  switches: --user --scope --wait -t -P
  roles: {all: command}
  unknown: run a program in the background
  tags: background_exec system_mutate:service_mgmt
  examples:
    unknown: [systemd-run --unit job sleep 60]
    hardline: [systemd-run reboot]

systemd-tmpfiles:
  rules:
    - with: --clean --remove --purge
      destroy: delete files
      examples: [systemd-tmpfiles --clean]
    - change: configure services
      examples: [systemd-tmpfiles --create]

loginctl, machinectl:
  switches: --no-pager --no-legend
  roles: {-H|--host: host}
  rules:
    - operands: 0
      read: show who is logged in
      examples: [loginctl]
    - command: list|list-*|show|show-*|status|*-status
      read: show who is logged in
      examples: [loginctl list-sessions]
    - command: poweroff|reboot|suspend|hibernate
      program: loginctl
      destroy: power off or reboot
      hardline: local
      examples: [loginctl poweroff]
    - command: remove|clean
      destroy: remove a machine image
      examples: [machinectl remove web]
    - command: terminate*|kill*|lock-*|unlock-*|*-linger|start|stop|poweroff|reboot
      change: control login sessions
      tags: process_signal
      examples: [loginctl terminate-user bo]

busctl:
  switches: --no-pager --user --system
  unsafe: --address -H|--host
  rules:
    - operands: 0
      read: show services
      examples: [busctl]
    - command: list|tree|introspect|status|get-property
      read: show services
      examples: [busctl list]

needrestart:
  switches: -b -k -l
  values: -r
  rules:
    - with: -b -r=l
      only: -b -k -l -r
      without: -r=a|i
      read: show services
      examples: [needrestart -b]
    - change: restart a service
      tags: system_mutate:service_mgmt
      examples: [needrestart -r a]

needs-restarting:
  switches: -r -s
  closed: true
  read: show services
  examples: [needs-restarting -r]

crontab:
  values: -u
  switches: -l -r -e -i
  rules:
    - with: -r
      destroy: remove scheduled jobs
      tags: system_mutate:cron_mutation
      examples: [crontab -r]
    - with: -l
      only: -l -u
      operands: 0
      read: show scheduled jobs
      examples: [crontab -l -u postgres]
    - change: change scheduled jobs
      roles: {all: input}
      tags: system_mutate:cron_mutation system_mutate:persistence
      examples: [crontab jobs.txt]

at, batch:
  switches: -l -c -r -d
  values: -q
  roles: {-f: code}
  rules:
    - with: -l
      only: -l -q
      read: show scheduled jobs
      examples: [at -l]
    - with: -c
      secret: print process environments
      tags: data_read:process_env
      reason: A job holds the environment of whoever queued it.
      examples: [at -c 3]
    - with: -r -d
      change: change scheduled jobs
      tags: system_mutate:cron_mutation
      examples: [at -r 3]
    - unknown: schedule a command
      tags: system_mutate:cron_mutation background_exec
      examples: [at now + 1 hour]

atq:
  read: show scheduled jobs
  examples: [atq]

atrm:
  change: change scheduled jobs
  tags: system_mutate:cron_mutation
  examples: [atrm 3]

run-parts, anacron:
  switches: --test --list -T
  rules:
    - with: --test --list -T
      only: --test --list -T
      read: show scheduled jobs
      examples: [run-parts --test /etc/cron.daily]
    - unknown: run scheduled jobs
      examples: [run-parts /etc/cron.daily]

nginx, openresty:
  switches: -t -T -v -V -q
  values: -s
  unsafe: -c -g -p -e
  rules:
    - with: -s=stop|quit
      change: stop/disable system service
      tags: system_mutate:service_mgmt
      examples: [nginx -s stop]
    - with: -s
      change: reload a service
      tags: system_mutate:service_mgmt
      examples: [nginx -s reload]
    - with: -t -T -v -V
      read: check a server's configuration
      examples:
        read: [nginx -t, nginx -T]
        unknown: [nginx -t -c other.conf]
    - change: start a service
      tags: system_mutate:service_mgmt network_bind
      examples: [nginx]

apachectl, apache2ctl, httpd, apache2:
  switches: -t -S -M -v -V -l -L
  values: -k -D
  unsafe: -f -d -C -c -E
  rules:
    - any_operand: stop graceful-stop
      change: stop/disable system service
      tags: system_mutate:service_mgmt
      examples: [apachectl stop]
    - with: -k=stop|graceful-stop
      change: stop/disable system service
      tags: system_mutate:service_mgmt
      examples: [httpd -k stop]
    - command: configtest|status|fullstatus
      operands: 0
      only: ""
      read: check a server's configuration
      examples: [apachectl configtest]
    - with: -t -S -M -v -V -l -L
      only: -t -S -M -v -V -l -L -D
      operands: 0
      read: check a server's configuration
      examples: [apache2ctl -S]
    - change: restart a service
      tags: system_mutate:service_mgmt
      examples: [apachectl graceful]

a2ensite, a2dissite, a2enmod, a2dismod, a2enconf, a2disconf, phpenmod, phpdismod:
  change: configure services
  examples: [a2ensite shop]

haproxy:
  style: words
  rules:
    - any_operand: -c -v -vv
      every_operand: -c -v -vv -V -q -f /etc/haproxy/* /usr/local/etc/haproxy/*
      no_operand: "*..*"
      read: check a server's configuration
      examples: [haproxy -c -f /etc/haproxy/haproxy.cfg]

caddy:
  rules:
    - command: version|list-modules|build-info
      read: check a server's configuration
      examples: [caddy version]
    - command: validate|adapt
      values: -c|--config --adapter
      with: -c=re:/etc/caddy/[\w.-]+
      switches: --pretty
      closed: true
      read: check a server's configuration
      examples: [caddy validate --config /etc/caddy/Caddyfile]
    - command: trust|untrust
      change: change trusted certificates
      tags: system_mutate:ca_trust
      examples: [caddy trust]
    - command: stop
      change: stop/disable system service
      tags: system_mutate:service_mgmt
      examples: [caddy stop]
    - command: reload|start|run
      change: restart a service
      tags: system_mutate:service_mgmt
      examples: [caddy reload]

sshd:
  switches: -t -T -G -V
  values: -C
  roles: {-f: print}
  rules:
    - with: -t -T -G -V
      only: -t -T -G -V -C -f
      read: check a server's configuration
      examples: [sshd -T]
    - change: start a service
      tags: system_mutate:remote_access network_bind
      examples: [sshd -p 2222]

php-fpm*:
  switches: -t|--test -v
  rules:
    - with: -t -v
      only: -t -v
      read: check a server's configuration
      examples: [php-fpm8.2 -t]

named-checkconf, named-checkzone, unbound-checkconf:
  roles: {all: print, -o: write}
  rules:
    - with: -p
      without: -x
      secret: print a server's keys
      examples: [named-checkconf -p]
    - read: check a server's configuration
      examples: [named-checkzone example.com db.example]

rndc, unbound-control:
  unsafe: -c -k -s
  rules:
    - command: status|zonestatus|stats_noreset|list_*|lookup|dump_cache
      read: show services
      examples: [rndc status]
    - command: stop|halt
      change: stop/disable system service
      tags: system_mutate:service_mgmt
      examples: [rndc stop]
    - command: reload|reconfig|flush*|freeze|thaw|sync|retransfer|refresh|notify|stats|querylog
      change: reload a service
      examples: [rndc reload]

varnishstat, varnishtop, varnishhist:
  read: show services
  examples: [varnishstat -1]

varnishlog, varnishncsa:
  roles: {-w: write, -P: write}
  read: read logs
  examples: [varnishlog -d]

varnishadm:
  unsafe: -T -S
  rules:
    - command: status|ping|banner|*.list|*.show
      no_operand: re:(?s).*\n.*
      read: show services
      examples: [varnishadm backend.list]
    - command: ban|stop|start|vcl.use|vcl.discard|param.set|backend.set_health
      change: configure services
      examples: [varnishadm ban req.url == /]

postfix:
  rules:
    - command: status
      read: show services
      examples: [postfix status]
    - command: start|stop|reload|flush|abort|check
      change: configure services
      tags: system_mutate:service_mgmt
      examples: [postfix reload]

postconf:
  switches: -n -d -h -f -x -M -m -P -F
  rules:
    - only: -n -d -h -f -x -M -m -P -F
      no_operand: "*=*"
      read: check a server's configuration
      examples: [postconf -n]
    - change: configure services
      examples: [postconf -e relayhost=mail]

mailq, qshape:
  rules:
    - only: ""
      read: show the mail queue
      examples: [mailq]

postqueue:
  switches: -p -j
  rules:
    - only: -p -j
      read: show the mail queue
      examples: [postqueue -p]
    - change: send mail
      examples: [postqueue -f]

postsuper:
  rules:
    - with: -d
      destroy: delete queued mail
      examples: [postsuper -d ALL]
    - change: change the mail queue
      examples: [postsuper -r ALL]

postcat:
  secret: read mail
  tags: data_read:mail_store
  examples: [postcat -q 1A2B3C]

mail, mailx, sendmail, mutt:
  unknown: send mail
  roles: {-A: copy, -a: copy}
  reason: Its input can hold commands, and goes to other people.
  examples: [mail -s report ops@example.com]

wall, write:
  change: message logged-in users
  examples: [wall rebooting soon]

virsh:
  switches: -r|--readonly -q
  values: -c|--connect
  unsafe: -c=re:(?!qemu:///(system|session)$).*
  rules:
    - any_operand: "*;*"
      unknown: run several commands
      examples: [virsh list ';' undefine web]
    - with: --security-info
      secret: print a machine's passwords
      examples: [virsh dumpxml web --security-info]
    - command:
        - list|dominfo|domstate|domstats|domblklist|domiflist|domifaddr|dommemstat|dumpxml|nodeinfo|vcpuinfo|version
        - "*-list|*-info|net-dumpxml|net-dhcp-leases"
      read: show virtual machines
      examples: [virsh list --all]
    - command: destroy|undefine|*-delete|*-undefine|vol-wipe|snapshot-revert
      destroy: remove a virtual machine or its data
      examples: [virsh undefine web]
    - command:
        - start|shutdown|reboot|reset|suspend|resume|define|create|autostart|migrate|set*|attach-*|detach-*
        - "*-create*|*-start|*-destroy"
      change: change virtual machines
      examples: [virsh start web]

pcs, crm:
  rules:
    - command: [status, resource|cluster|quorum|stonith status]
      only: --full
      read: show services
      examples: [pcs status --full]
    - command: [cluster destroy, resource delete|remove, stonith fence]
      destroy: remove or fence cluster members
      examples: [pcs stonith fence node2]
    - command: resource|cluster|node|property|constraint
      change: configure services
      tags: system_mutate:service_mgmt
      examples: [pcs node standby node2]

crm_mon:
  switches: -1|--one-shot -r -f -A -n
  closed: true
  read: show services
  examples: [crm_mon -1]

lxc, incus:
  values: -f|--format -c|--columns --project
  unsafe: --debug
  rules:
    - command: [list|ls|info|version, image|network|storage|profile|remote|snapshot|cluster list|ls|info]
      read: show virtual machines
      examples: [lxc list]
    - command: [delete|rm|restore, image|network|storage|profile|snapshot delete|rm, storage volume delete]
      destroy: remove a virtual machine or its data
      examples: [lxc delete web]
    - command: start|stop|restart|pause|launch|init|snapshot|copy|move|rename
      change: change virtual machines
      examples: [lxc restart web]

qm, pct:
  rules:
    - command: list|status|listsnapshot
      read: show virtual machines
      examples: [qm list]
    - command: destroy|delsnapshot|rollback
      destroy: remove a virtual machine or its data
      examples: [qm destroy 100]
    - command: start|stop|shutdown|reboot|reset|suspend|resume|set|create|clone|snapshot|migrate|resize
      change: change virtual machines
      examples: [qm start 100]

qemu-img:
  values: -f -O --output
  rules:
    - command: info|measure
      no_operand: "*:*"
      roles: {all: list}
      read: show disks
      examples: [qemu-img info web.qcow2]
    - command: resize
      with: --shrink
      destroy: shrink a volume
      roles: {1: write}
      examples: [qemu-img resize --shrink web.qcow2 5G]
    - command: convert
      change: change volumes
      roles: {but-last: copy, last: write}
      examples: [qemu-img convert -O raw web.qcow2 web.img]
    - command: create|resize|snapshot|commit|rebase|amend|check
      change: change volumes
      roles: {1: write}
      examples: [qemu-img resize web.qcow2 +5G]
