row: [shipper, shippers]
action: {header: quote_markup, nouns: [markup, the quoted margin, our pricing], verbs: [[quote, quoting], [surcharge, surcharging]], levels: [a 5% markup, 12%, an 18 percent margin, zero markup]}
outcome: {header: won, nouns: [wins, the win rate, booked loads], verbs: [book, accept the quote]}
guardrails: [gross margin, late deliveries]
columns:
  - {header: from_port, names: [origin port, origin], values: [Rotterdam, Shanghai, Hamburg, Singapore, Santos], groups: ["loads out of Shanghai", "shipments from Hamburg to Santos"], clauses: ["it ships from Rotterdam", "the origin isn't Singapore"]}
  - {header: to_port, names: [destination port, destination], values: [Rotterdam, Shanghai, Hamburg, Singapore, Santos], groups: ["cargo bound for Rotterdam", "the Singapore to Hamburg lane"], clauses: ["it's going to Santos", "they deliver into Hamburg or Rotterdam"]}
  - {header: wt_kg, names: [weight, load weight], range: [50, 28000], unit: kg, groups: ["loads heavier than 10 tonnes", "shipments under 500kg"], clauses: ["it weighs 2,000 kg or more", "weight is from 1000 to 5000"]}
  - {header: mode, names: [mode, transport mode], values: [FCL, LCL, air, rail], groups: ["air freight", "FCL and LCL quotes", "everything excluding rail"], clauses: ["it goes by air", "mode is LCL"]}
  - {header: haz, names: [hazardous goods, hazmat], values: [0, 1], groups: ["hazmat loads", "non-hazardous cargo"], clauses: ["the goods are hazardous", "it isn't hazmat"]}
  - {header: co_rev_m, names: [company revenue, turnover], range: [200000, 90000000], unit: dollars, groups: ["companies turning over more than $10M", "shippers below 1.5 million in revenue"], clauses: ["turnover is 5m+", "revenue is short of $750k"]}
  - {header: acct_cls, names: [account class, tier], values: [strategic, key, spot], groups: ["spot shippers", "key and strategic accounts"], clauses: ["they're a strategic account", "the tier is not spot"]}
  - {header: rfq_dt, names: [quote date, request date], values: ["2026-01-09", "2026-04-22", "2026-11-03"], groups: ["quotes from Q1", "requests year to date"], clauses: ["the quote went out since 2026-04-01", "it was requested in November"]}
