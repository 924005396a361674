row: [tenant, tenants]
action: {header: rent_rise_pct, nouns: [rent increases, the rent rise, the renewal terms], verbs: [[reprice, repricing], [uprate, uprating]], levels: [a 3% rise, a rent freeze, 8%, a five percent increase]}
outcome: {header: moved_out, nouns: [move-outs, turnover, vacancies], verbs: [move out, give notice]}
guardrails: [arrears, maintenance requests]
columns:
  - {header: beds, names: [bedrooms, unit size], range: [0, 5], groups: ["one-bed tenants", "units with 3 or more bedrooms", "two and three bedroom flats"], clauses: ["it has two bedrooms", "there are fewer than 2 beds"]}
  - {header: rent_pm, names: [current rent, monthly rent], range: [550, 5200], unit: dollars, groups: ["tenants paying over $2,500", "rents in the 900 to 1,400 range"], clauses: ["rent is less than 1.2k", "they pay $3000 at minimum"]}
  - {header: bldg, names: [building, property], values: [Maple Court, The Foundry, Harbour View, Elm House], groups: ["Harbour View residents", "tenants of Maple Court and Elm House", "every building except The Foundry"], clauses: ["they live at Elm House", "the building is The Foundry"]}
  - {header: sqft, names: [floor area, square footage], range: [280, 2400], unit: square feet, groups: ["units bigger than 1,000 sq ft", "flats of 500 square feet or smaller"], clauses: ["floor area is over 750", "it's under 600 sqft"]}
  - {header: pets, names: [pets, pet type], values: [none, cat, dog], groups: ["dog owners", "tenants with pets", "people without pets"], clauses: ["they have a cat", "they keep a cat or a dog"]}
  - {header: late_n, names: [late payments], range: [0, 12], groups: ["tenants who've never paid late", "people late more than three times"], clauses: ["they have 1 late payment at most", "they've been late at least twice"]}
  - {header: furn, names: [furnishing, furnished], values: ["Y", "N"], groups: ["furnished units", "unfurnished one-beds"], clauses: ["the flat is furnished", "it's unfurnished"]}
  - {header: lease_end, names: [lease end, expiry date], values: ["2026-03-31", "2026-08-31", "2026-12-31"], groups: ["leases ending in Q4", "tenants whose lease expires by September"], clauses: ["the lease ends after June", "expiry is in December 2026"]}
