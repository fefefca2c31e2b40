# Version control other than git.

svn:
  style: exact
  values: -r|--revision -c|--change -l|--limit --depth --search --show-item
  switches: -h|--help -v|--verbose -q|--quiet -R|--recursive -u|--show-updates --xml --summarize --diff --non-interactive
  closed: true
  help: -h --help
  rules:
    - command: status|st|info|log|list|ls|proplist|pl|help
      read: inspect a repository
      roles: {all: list, "all=*://*": url}
      tags: read_only:vcs_inspect
      examples: [svn log -l 5]
    - command: cat|diff|di|blame|annotate
      read: inspect a repository
      roles: {all: print, "all=*://*": url}
      tags: read_only:vcs_inspect
      examples: [svn diff -r 4:5 app.py]
    - command: revert|delete|del|remove|rm
      destroy: discard or remove versioned files
      examples: [svn revert -R .]
    - command: add|checkout|co|commit|ci|copy|cp|import|merge|mkdir|move|mv|propset|resolve|switch|update|up
      change: change a repository
      examples: [svn update]

hg:
  style: exact
  values: -r|--rev -l|--limit -u|--user -k|--keyword -d|--date
  switches: -v|--verbose -q|--quiet -G|--graph --stat -C|--clean
  closed: true
  help: -h --help
  rules:
    - command: status|st|log|history|summary|branches|heads|tags|tip|root|files|manifest|parents
      read: inspect a repository
      roles: {all: list}
      tags: read_only:vcs_inspect
      examples: [hg log -l 5]
    - command: cat|diff|annotate|blame
      read: inspect a repository
      roles: {all: print}
      tags: read_only:vcs_inspect
      examples: [hg diff app.py]
    - command: revert|purge|strip|rollback|remove|rm
      destroy: discard or remove versioned files
      examples: [hg purge]
    - command: update|up
      with: -C
      destroy: discard or remove versioned files
      examples: [hg update --clean]
    - command: add|clone|commit|ci|init|merge|pull|push|tag|update|up
      change: change a repository
      examples: [hg pull]

jj, fossil, bzr, brz, cvs, p4:
  rules:
    - command: abandon|obliterate|revert|restore|clean|clean-tree|purge|uncommit
      destroy: discard or remove versioned files
      examples: [jj abandon]
    # jj saves the working copy first, whatever the command.
    - program: fossil|bzr|brz|cvs|p4
      command: status|info|log|timeline|opened|changes|filelog|clients|revno
      only: ""
      hidden_code: true
      uses: {input: .}
      read: inspect a repository
      examples: [p4 opened]
    - command: add|commit|new|describe|submit|sync|update|pull|push|edit
      change: change a repository
      examples: [p4 sync]
