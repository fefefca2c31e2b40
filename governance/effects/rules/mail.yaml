# Mail and file servers.

exim, exim4:
  style: words
  rules:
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

exiqsumm, pflogsumm:
  roles: {all: print}
  read: show the mail queue
  examples: [pflogsumm /var/log/mail.log]

doveadm:
  values: -u
  switches: -A
  rules:
    - command: [expunge|purge, mailbox delete]
      destroy: delete mail
      examples: [doveadm expunge -u ana mailbox Trash all]
    - command: [who, mailbox list|status, quota get, log errors|find, service|process status]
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
