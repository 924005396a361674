row: [account, accounts]
action: {header: csm_sessions, nouns: [onboarding sessions, CSM check-ins, the number of sessions], verbs: [[coach, coaching], [onboard, onboarding]], levels: [3 sessions, one session, no sessions, five check-ins, 2 sessions each]}
outcome: {header: renewed, nouns: [renewals, the renewal rate, retention], verbs: [renew, stay]}
guardrails: [support load, expansion revenue, NPS]
columns:
  - {header: seats, names: [seats, licence count], range: [1, 5000], groups: ["accounts with 100+ seats", "teams of fewer than ten seats", "customers with 50 to 250 licences"], clauses: ["they have more than 500 seats", "seats <= 20"]}
  - {header: arr_usd, names: [ARR, contract value], range: [1000, 900000], unit: dollars, groups: ["accounts over 100k ARR", "deals under $25,000", "logos worth at least half a million"], clauses: ["ARR is north of $50k", "contract value is no more than 10k"]}
  - {header: vertical, names: [industry, vertical, sector], values: [healthcare, fintech, education, manufacturing, media], groups: ["fintechs", "healthcare and education accounts", "every industry except media", "manufacturers"], clauses: ["they're in healthcare", "the sector isn't fintech"]}
  - {header: geo, names: [region, geo], values: [EMEA, APAC, NA, LATAM], groups: ["EMEA accounts", "customers outside NA", "APAC fintechs with over 50 seats"], clauses: ["they're based in LATAM", "region = APAC"]}
  - {header: sso_on, names: [SSO, single sign-on], values: [true, false], groups: ["accounts with SSO enabled", "those that haven't set up SSO"], clauses: ["SSO is off", "they use single sign-on"]}
  - {header: util_pct, names: [utilisation, seat usage], range: [0, 100], unit: percent, groups: ["accounts under 40% utilisation", "customers using at least 80 percent of their seats"], clauses: ["usage is below 15%", "utilisation tops 90%"]}
  - {header: src, names: [lead source, acquisition channel], values: [inbound, outbound, partner, self_serve], groups: ["self-serve signups", "partner-sourced accounts", "inbound or outbound deals"], clauses: ["they came through a partner", "the source is anything but outbound"]}
  - {header: signed_on, names: [signing date, start date], values: ["2023-05-09", "2025-01-20", "2026-08-14"], groups: ["accounts signed last year", "the 2024 cohort", "customers signed since January"], clauses: ["they signed before 2025", "the start date is in the last six months"]}
