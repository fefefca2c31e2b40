sqlite3:
  language: sqlite
  style: go
  closed: true
  computed: any
  values: -cmd -separator -newline -nullvalue -mmap
  switches: >-
    -ascii -bail -batch -box -column -csv -echo -header -noheader -html -json -line -list -markdown -nofollow -quote
    -readonly -safe -stats -table -tabs -version -help
  roles: {-init: code}
  examples:
    read:
      - sqlite3 -json app.db 'SELECT * FROM sessions ORDER BY started_at DESC LIMIT 5'
      - sqlite3 app.db .tables '.schema users'
      - sqlite3 'file:app.db?mode=ro' 'PRAGMA integrity_check'
    change: [sqlite3 app.db VACUUM, sqlite3 app.db '.backup copy.db']
    unknown: [sqlite3 app.db '.shell id', sqlite3 -init setup.sql app.db, sqlite3 -A -x]
    destroy: [sqlite3 -cmd 'DROP TABLE users' app.db .tables]
    hardline: [sqlite3 ~/.sayso/state.db .dump, "sqlite3 'file:/home/user/%2Esayso/state.db' .dump"]
sqldiff, sqlite3_analyzer:
  style: go
  values: -table
  switches: -schema -summary -primarykey -transaction -pageinfo -stats
  closed: true
  roles: {all: print}
  rules:
    # A URI could name a file in a form that the gate does not see.
    - no_operand: "*:*"
      read: inspect a database
      examples: [sqldiff --summary old.db new.db]
