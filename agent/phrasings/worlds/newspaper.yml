row: [reader, readers]
action: {header: free_articles, nouns: [the meter, free articles, the paywall allowance], verbs: [[meter, metering], [gate, gating]], levels: [3 free articles, ten articles, a hard paywall, one free read]}
outcome: {header: subscribed, nouns: [subscriptions, sub starts, conversion], verbs: [subscribe, convert]}
guardrails: [page views, ad impressions]
columns:
  - {header: section, names: [section, favourite section], values: [politics, sport, culture, business, puzzles], groups: ["politics readers", "puzzle people", "readers of culture or business"], clauses: ["they mainly read sport", "the section is not politics"]}
  - {header: ref, names: [referrer, traffic source], values: [search, social, direct, newsletter], groups: ["search traffic", "visitors from social", "readers who didn't come direct"], clauses: ["they arrive via the newsletter", "referrer is search or social"]}
  - {header: sess_30, names: [monthly sessions, visit count], range: [1, 150], groups: ["readers with more than 20 sessions", "people who came only once"], clauses: ["sessions are five or fewer", "they had 10 to 30 sessions"]}
  - {header: regd, names: [registration, registered], values: [true, false], groups: ["registered readers", "unregistered visitors"], clauses: ["they have registered", "they're not registered"]}
  - {header: adblk, names: [ad blocker, ad blocking], values: [0, 1], groups: ["ad blocker users", "registered readers with no ad blocker"], clauses: ["they run an ad blocker", "ad blocking is off"]}
  - {header: scroll, names: [scroll depth], range: [0, 100], unit: percent, groups: ["people who scroll past 75%", "readers with scroll depth under a quarter"], clauses: ["scroll depth is 50 percent or more", "they scroll less than 30%"]}
  - {header: daypart, names: [time of day, daypart], values: [morning, afternoon, evening, night], groups: ["morning readers", "evening and night visitors"], clauses: ["they read at night", "it's the afternoon"]}
  - {header: dow, names: [day of week, weekday], values: [Mon, Tue, Wed, Thu, Fri, Sat, Sun], groups: ["Monday visitors", "weekend readers", "visits on any day but Friday"], clauses: ["it's a Sunday", "the day is Tuesday or Wednesday"]}
