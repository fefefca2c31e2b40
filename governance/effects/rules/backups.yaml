# Backup tools that keep a history of their own.

rdiff-backup:
  values: --remove-older-than
  switches: --size
  rules:
    - with: --remove-older-than
      tags: system_mutate:backup
      destroy: delete backups
      examples: [rdiff-backup --remove-older-than 1M /backup]
    - command: remove|regress
      tags: system_mutate:backup
      destroy: delete backups
      examples: [rdiff-backup remove increments --older-than 1M /backup]
    - command: list increments|files
      no_operand: "*::*"
      closed: true
      read: show backups
      examples: [rdiff-backup list increments /backup]

btrbk:
  values: --format
  switches: -v|--verbose -t|--table -L|--long -S|--print-schedule
  rules:
    - command: list|stats|usage|origin|dryrun
      closed: true
      read: show backups
      examples: [btrbk list snapshots]
    - command: run|resume|prune|clean|archive
      tags: system_mutate:backup
      reason: It removes the snapshots that are past their retention.
      destroy: delete backups
      examples: [btrbk prune]

rsnapshot:
  closed: true
  rules:
    - command: configtest|du
      operands: 0
      read: check a server's configuration
      examples: [rsnapshot configtest]

tarsnap:
  values: -f
  switches: --list-archives --print-stats -v -d
  rules:
    - with: --list-archives --print-stats
      only: --list-archives --print-stats -v
      read: show backups
      examples: [tarsnap --list-archives]
    - with: -d --nuke
      tags: system_mutate:backup
      destroy: delete backups
      examples: [tarsnap -d -f monday]
