row: [player, players]
action: {header: push_per_wk, nouns: [pushes, notifications, push frequency], verbs: [[ping, pinging], [notify, notifying]], levels: [2 pushes, seven notifications, zero pushes, one push a week, 4 pings]}
outcome: {header: d30_active, nouns: [D30 retention, stickiness, the active rate], verbs: [stick around, keep playing]}
guardrails: [uninstalls, ad revenue, session length]
columns:
  - {header: lvl, names: [level, progress], range: [1, 200], groups: ["players past level 50", "levels 10 through 20", "anyone below level five"], clauses: ["they've reached level 100", "level is not above 30"]}
  - {header: iap_total, names: [in-app spend, lifetime purchases], range: [0, 3000], unit: dollars, groups: ["players who've spent nothing", "people with over $99.99 in purchases"], clauses: ["they have spent at least 20 bucks", "in-app spend is 0"]}
  - {header: ua_net, names: [ad network, install source], values: [organic, TikTok, Meta, Unity, Google], groups: ["organic installs", "TikTok and Meta users", "non-organic players"], clauses: ["they came from Unity", "the source is neither Meta nor Google"]}
  - {header: in_guild, names: [guild membership, guild], values: [0, 1], groups: ["guild members", "players with no guild"], clauses: ["they belong to a guild", "they're not in a guild"]}
  - {header: dev_class, names: [device, hardware], values: [phone, tablet, chromebook], groups: ["tablet players", "phone users over level 20"], clauses: ["they play on a tablet", "device != phone"]}
  - {header: avg_mins, names: [daily playtime, minutes played], range: [0, 400], unit: minutes, groups: ["people playing more than an hour a day", "players under 10 minutes a day"], clauses: ["they play 2 hours or more", "playtime is 15 to 45 mins"]}
  - {header: ctry, names: [country], values: [US, BR, IN, KR, DE], groups: ["US players", "BR and IN", "everybody outside the US"], clauses: ["country is KR", "they're in DE or US"]}
  - {header: install_ts, names: [install date], values: ["2026-06-01", "2026-09-12", "2026-11-30"], groups: ["last month's installs", "players who installed since September"], clauses: ["they installed in the last 90 days", "the install was before July"]}
