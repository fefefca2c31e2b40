# Mail and file servers.

exim, exim4:
  style: words
  rules:
    - command: -Mvl|-Mvh
      operands: 1
      no_operand: -*
      read: show the mail queue
      examples: [exim -Mvl 1abcde-000001-AB]
    - command: -Mvb|-Mvc
      tags: data_read:mail_store
      secret: read mail
      examples: [exim -Mvb 1abcde-000001-AB]
    - command: -bt|-bv
      operands: 1+
      every_operand: re:\w[\w.+-]*(@[\w.-]+)?
      read: show how mail is routed
      examples: [exim -bt ana@example.com]
    - command: -bp|-bpc|-bpr|-bpu|-bV
      operands: 0
      read: show the mail queue
      examples: [exim -bpc]
    - command: -Mrm
      destroy: delete mail
      examples: [exim -Mrm 1abcde-000001-AB]
    - command: -q|-qf|-qff|-M|-Mf|-Mt
      change: deliver or hold mail
      examples: [exim -qff]

# Perl runs a file name that ends in `|`, and writes to one that starts with `>`.
exiqsumm, pflogsumm:
  values: -d
  roles: {all: print}
  rules:
    - no_operand: re:(?s).*[|<>].*
      read: show the mail queue
      examples: [pflogsumm -d today /var/log/mail.log]

doveadm:
  values: -u
  switches: -A
  rules:
    - command: [expunge|purge, mailbox delete]
      destroy: delete mail
      examples: [doveadm expunge -u ana mailbox Trash all]
    - command: [who|penalty, mailbox list|status, quota get, log errors|find, service|process status]
      closed: true
      read: show mailboxes
      examples: [doveadm who]
    - command: reload|stop|kick|force-resync
      change: configure services
      examples: [doveadm reload]

postmap, postalias:
  values: -q
  rules:
    - with: -q -s
      unknown: query a mail table
      reason: Some tables hold passwords.
      roles: {all: print}
      examples: [postmap -q example.com hash:/etc/postfix/transport]
    - change: configure services
      examples: [postmap /etc/postfix/transport]

testparm:
  switches: -s|--suppress-prompt -v|--verbose
  values: --section-name --parameter-name
  closed: true
  roles: {1: print}
  read: check a configuration
  examples: [testparm -s]

doveconf:
  values: -f
  switches: -a -d -n -N -h -P -x
  rules:
    - with: -P -x
      secret: print a server's keys
      examples: [doveconf -nP]
    # A setting that is asked for by name is not hidden.
    - operands: 0
      closed: true
      read: check a server's configuration
      examples: [doveconf -n]
    - no_operand: "*pass* *key* *secret* *db*"
      closed: true
      read: check a server's configuration
      examples: [doveconf -h mail_location]

exiqgrep:
  values: -y -o -G -f -r -s
  switches: -z -x -c -l -i -b -R -a
  unsafe: -G=re:.*\W.* -f=*[{]* -r=*[{]* -s=*[{]*
  closed: true
  read: show the mail queue
  examples: [exiqgrep -z -i]

exigrep:
  switches: -l -I -v -M
  closed: true
  roles: {2+: print}
  rules:
    # It hands the name of a compressed log to a shell.
    - every_operand: re:[\w@./=:+-]+
      read: read logs
      examples: [exigrep ana@example.com /var/log/exim4/mainlog]

postmulti:
  values: -g -i
  switches: -l -a -R -v
  rules:
    - with: -l
      only: -l -a -R -v -g -i
      operands: 0
      read: show services
      examples: [postmulti -l]

posttls-finger:
  values: -l -L -p -t -T -a
  switches: -c -C -f -w
  closed: true
  roles: {1: host}
  read: probe a host
  examples: [posttls-finger -c example.com]

newaliases, exicyclog:
  change: configure services
  examples: [newaliases]

exim_tidydb:
  destroy: delete mail records
  examples: [exim_tidydb /var/spool/exim4 retry]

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
  values: -C
  switches: -n -d -h -f -x -M -m -P -F -a -A -H -l -p -q -v
  rules:
    - only: -n -d -h -f -x -M -m -P -F -a -A -H -l -p -q -v -C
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
