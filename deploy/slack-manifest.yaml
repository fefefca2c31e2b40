# Sayso's Slack app. Paste it at https://api.slack.com/apps: Create New App, From a manifest.
display_information:
  name: Sayso
  description: An operations agent that changes nothing without a person's say-so.
features:
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: sayso
    always_online: false
  # A name belongs to whichever app took it last. Delete any that another app has: /sayso NAME gives every command.
  # Left out on purpose: status, help and feedback, which Slack may keep for itself, and incident, which is often taken.
  slash_commands:
    - command: /sayso
      description: Give Sayso a command, such as status or help
      usage_hint: "NAME [arguments]"
      should_escape: true
    - command: /approve
      description: Approve a proposal
      usage_hint: "[id] [once|session|always]"
      should_escape: true
    - command: /deny
      description: Deny a proposal
      usage_hint: "[id] [reason]"
      should_escape: true
    - command: /pending
      description: List the proposals that are waiting
      should_escape: true
    - command: /run
      description: Send a command of your own through the gate
      usage_hint: "COMMAND"
      should_escape: true
    - command: /edit
      description: Replace a proposal's command
      usage_hint: "ID COMMAND"
      should_escape: true
    - command: /stop
      description: Stop what the agent is doing here
      should_escape: true
    - command: /new
      description: Start a new conversation
      should_escape: true
    - command: /grants
      description: List the grants in force here
      should_escape: true
    - command: /revoke
      description: End a grant
      usage_hint: "ID"
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - chat:write
      - commands
      - files:write
      - groups:history
      - im:history
      - mpim:history
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_mention
      - message.channels
      - message.groups
      - message.im
      - message.mpim
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
