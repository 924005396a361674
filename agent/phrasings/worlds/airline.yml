row: [passenger, passengers]
action: {header: upgrade_price, nouns: [the upgrade price, pricing, price], verbs: [[upsell, upselling], [charge, charging]], levels: [a $49 price, $79, a price of 129, the $199 fare]}
outcome: {header: bought_upgrade, nouns: [upgrade sales, take-up, the attach rate], verbs: [upgrade, buy]}
guardrails: [complaints, onboard spend]
columns:
  - {header: orig, names: [origin, departure airport], values: [BOS, JFK, ORD, SEA, LAX], groups: ["flights from BOS", "passengers leaving JFK or ORD", "people flying from SEA to LAX"], clauses: ["they depart from ORD", "origin is not JFK"]}
  - {header: dest, names: [destination, arrival airport], values: [BOS, JFK, MIA, SEA, LAX], groups: ["passengers heading to MIA", "flights into LAX", "the JFK to SEA route"], clauses: ["they land in BOS", "the destination is MIA or LAX"]}
  - {header: ff_tier, names: [status, loyalty tier], values: [none, silver, gold, platinum], groups: ["gold flyers", "gold and platinum members", "travellers with no status", "everyone but platinum"], clauses: ["they hold silver status", "tier is gold"]}
  - {header: dtd, names: [days to departure, booking window], range: [0, 330], unit: days, groups: ["people booking within 7 days of departure", "those who book more than three weeks out"], clauses: ["they booked at least 60 days ahead", "departure is under 2 weeks away"]}
  - {header: base_fare, names: [base fare, ticket cost], range: [59, 2400], unit: dollars, groups: ["tickets above $1,200", "passengers who paid between $200 and $500"], clauses: ["the base fare is below 300 dollars", "their ticket cost 1k or more"]}
  - {header: is_biz, names: [business trip, trip purpose], values: [0, 1], groups: ["business travellers", "non-business passengers"], clauses: ["they're travelling for work", "it's not a business trip"]}
  - {header: pax_cnt, names: [party size, number of travellers], range: [1, 9], groups: ["solo travellers", "parties of 4 or more", "bookings for exactly two"], clauses: ["they travel alone", "party size is over 3"]}
  - {header: dep_date, names: [departure date, travel date], values: ["2026-02-11", "2026-07-04", "2026-12-20"], groups: ["trips in July", "departures after 1 June 2026"], clauses: ["they flew in Q3", "the flight was between March and May"]}
