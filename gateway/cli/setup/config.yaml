# Sayso's settings. A running gateway applies a change as soon as it is saved.
# `sayso config check` validates this file, and `sayso check 'COMMAND'` explains a verdict.

# L1 advises in words only. L2 runs reads, and asks about everything else.
# L3 and L4 let a second model clear some of the rest.
trust: L2

approvals:
  mode: manual                    # a person decides
  timeout: 1800                   # seconds; with no decision by then, nothing runs
  # deny: ["git push --force*"]   # refused outright, with no card
  # approvers: [ana, bo]          # default: all of `people`
  # self_approval: false          # whoever asked cannot approve
  # quorum: {destroy: 2}          # two people for what is hard to undo

# Only these people are served, and each has one vote across their accounts.
# `sayso init --invite` adds someone. So does a line such as
#   ana: ["telegram:1001", "slack:U024BE7LH", "cli:ana"]
people:

# A group that is not listed is at L1. The bot's first reply there gives the line to add.
# channels:
#   ops: {id: "telegram:-1002000001001", trust: L2}

# terminal:
#   cwd: ~/sayso-workspace                # where commands run
#   env: {AWS_PROFILE: readonly}          # for every command
#   approved_env: {AWS_PROFILE: admin}    # only for one that a person approved

# model:
#   default: anthropic/claude-haiku-4-5
