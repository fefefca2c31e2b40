# Shells and interpreters. The gate reads shell text, and no other language.

sh, bash, dash, ash, ksh, mksh, zsh:
  switches: -c -s -e -u -x -v -f -E -l|--login --norc --noprofile -n
  values: -o
  unsafe: -o=re:(?!(pipefail|errexit|nounset|xtrace)$).*
  flags_end: 1
  closed: true
  safe_env: "*"
  language: interpreters.shell
  examples:
    read: [bash -c 'echo hello', "bash -euo pipefail -c 'echo $1' _ hello", echo 'echo hello' | sh]
    unknown: [bash fix.sh, 'sh -c "$(cat fix)"', cat fix.sh | sh, bash --rcfile x -c 'echo', bash -O extglob -c echo]
    destroy: [sh -c 'rm -rf build', "bash <<< 'rm -rf build'"]
  rules:
    - program: sh|bash|dash
      with: -n
      only: -n
      operands: 1
      no_operand: +*
      roles: {1: print}
      language: none
      read: check a file's syntax
      examples: [bash -n deploy.sh]

fish, csh, tcsh, pwsh, powershell, nu, osascript, expect, tclsh:
  values: -c|-e|-Command|--code
  flags_end: 1
  language: interpreters.interpreter
  examples:
    unknown: [fish -c 'echo hello']

python, python2, python3, python[23].*, pypy, pypy3:
  switches: -V|--version -u -B -E -I -O -s -S -q -i
  values: -c|--code -m|--module -W -X
  style: exact
  flags_end: 1
  tags: script_execution:python
  language: interpreters.interpreter
  examples:
    unknown: [python3 -c 'print(1)', python3 fix.py, python3.12 -m http.server, echo 'print(1)' | python3]
    hardline: [python3 -m gateway approvals approve abc]
  rules:
    - with: -V
      only: -V
      operands: 0
      language: none
      read: show help
      examples: [python3 -V]
    # A file in the folder can take the place of a module.
    - with: -m=json.tool
      only: -m
      operands: 0-1
      language: none
      hidden_code: true
      uses: {input: .}
      roles: {1: print}
      read: filter text
      examples:
        read: [python3 -m json.tool pods.json]
        unknown: [python3 -m json.tool a.json b.json, python3 -m fix -m json.tool]
    - with: -m=pip
      only: -m
      rules:
        - command: list|freeze|check|show
          switches: --outdated
          only: -m --outdated
          every_operand: re:\w[\w.-]*
          language: none
          hidden_code: true
          uses: {input: .}
          read: show packages
          examples:
            read: [python3 -m pip show requests]
            unknown: [python3 -m pip list --log notes, python3 list -m pip, python3 -m pip install list]
    - with: -m=gateway|gateway.*
      destroy: run Sayso's own command
      reason: Sayso's controls are closed to the agent.
      hardline: local

perl:
  switches: -n -p -a -w -l -v -0
  values: -e|-E|--code -I|--library -M -m
  optional: -i -F
  flags_end: 1
  tags: script_execution:perl
  language: interpreters.interpreter
  rules:
    - with: -v
      switches: -v
      only: -v
      operands: 0
      language: none
      read: show a version
      examples: [perl -v]
  examples:
    unknown: [perl -ne 'print' notes, perl fix.pl]

ruby, jruby:
  values: -e|--code -r|-I|--library
  flags_end: 1
  tags: script_execution:ruby
  language: interpreters.interpreter
  rules:
    - with: -c
      only: -c -w
      operands: 1
      switches: -c -w
      roles: {1: print}
      language: none
      read: check a file's syntax
      examples: [ruby -c app.rb]
    - with: -v
      switches: -v
      only: -v
      operands: 0
      language: none
      read: show a version
      examples: [ruby -v]
  examples:
    unknown: [ruby -e 'puts 1']

node, nodejs:
  values: -e|--eval|-p|--print|--code -r|--require|--import|--library
  flags_end: 1
  tags: script_execution:node
  language: interpreters.interpreter
  examples:
    unknown: [node -e 'console.log(1)', node app.js]
  rules:
    - with: -c
      only: -c
      operands: 1
      switches: -c|--check
      roles: {1: print}
      language: none
      read: check a file's syntax
      examples: [node --check app.js]
    - with: -v
      only: -v
      operands: 0
      language: none
      read: show help
      examples: [node -v]

php:
  values: -r|--code -d -c
  flags_end: 1
  tags: script_execution:php
  language: interpreters.interpreter
  rules:
    - with: -l
      only: -l
      operands: 1
      switches: -l|--syntax-check
      roles: {1: print}
      language: none
      read: check a file's syntax
      examples: [php -l index.php]
    - with: --ini
      only: --ini
      operands: 0
      switches: --ini
      language: none
      read: show a version
      examples: [php --ini]
    - with: -m -v
      switches: -m -v
      only: -m -v
      operands: 0
      language: none
      read: show a version
      examples: [php -m]
  examples:
    unknown: ["php -r 'echo 1;'"]

_interpreter:
  values: -e|--code
  flags_end: 1
  language: interpreters.interpreter

lua, luajit, lua5.*:
  extends: _interpreter
  tags: script_execution:lua
  examples: {unknown: [lua fix.lua]}

R, Rscript:
  extends: _interpreter
  tags: script_execution:r
  examples: {unknown: [Rscript -e 'print(1)']}

julia:
  extends: _interpreter
  tags: script_execution:julia
  examples: {unknown: [julia fix.jl]}

swift:
  extends: _interpreter
  tags: script_execution:swift
  examples: {unknown: [swift fix.swift]}

deno, bun:
  extends: _interpreter
  tags: script_execution:deno_bun
  examples: {unknown: [deno run fix.ts]}

dotnet:
  extends: _interpreter
  tags: script_execution:dotnet
  examples: {unknown: [dotnet app.dll]}
  rules:
    - with: --info --list-sdks --list-runtimes
      switches: --info --list-sdks --list-runtimes
      only: --info --list-sdks --list-runtimes
      operands: 0
      language: none
      read: show a version
      examples: [dotnet --list-sdks]

java:
  extends: _interpreter
  values: -jar -cp|-classpath
  roles: {-jar: code}
  tags: script_execution:java
  examples: {unknown: [java -jar app.jar]}
  rules:
    - with: -version
      switches: -version
      only: -version
      operands: 0
      language: none
      read: show help
      examples: [java -version]
