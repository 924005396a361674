display_information:
  name: Nextbest
  description: Says what your calls, offers and prices really cause, and who should get what within a budget.
  background_color: "#0b4f79"
features:
  bot_user:
    display_name: Nextbest
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
    - command: /nextbest
      description: Add and manage datasets, or clear a thread's conditions
      usage_hint: help | datasets | use | clear | onboard
      should_escape: false
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:write
      - users:read
settings:
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.channels
      - message.groups
      - message.im
