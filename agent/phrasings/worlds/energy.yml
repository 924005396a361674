row: [household, households]
action: {header: home_report, nouns: [the energy report, nudges, the usage letter], verbs: [[nudge, nudging], [inform, informing]], levels: [the home report, no report, the neighbour comparison]}
outcome: {header: joined_smart_tariff, nouns: [tariff sign-ups, adoption, uptake], verbs: [sign up, opt in]}
guardrails: [peak consumption, call volume, arrears]
columns:
  - {header: kwh_yr, names: [annual usage, consumption], range: [600, 18000], unit: kWh, groups: ["homes using over 5,000 kWh", "households below 2000 kWh a year"], clauses: ["usage is 3k to 6k", "they consume no less than 8,000 kWh"]}
  - {header: dwelling, names: [property type, dwelling], values: [flat, terraced, semi-detached, detached, bungalow], groups: ["flats", "detached homes and bungalows", "everything but flats"], clauses: ["they live in a bungalow", "the house is semi-detached"]}
  - {header: pv, names: [solar panels, solar], values: ["yes", "no"], groups: ["homes with solar", "households lacking solar panels"], clauses: ["they've got solar", "there are no panels"]}
  - {header: ev_own, names: [electric car, EV ownership], values: [true, false], groups: ["EV owners", "people with no EV", "EV owners without solar"], clauses: ["they own an electric car", "they don't drive an EV"]}
  - {header: epc, names: [EPC rating, efficiency band], values: [A, B, C, D, E], groups: ["band D homes", "properties rated A or B"], clauses: ["the EPC is E", "the rating is C, D or E"]}
  - {header: occupants, names: [household size, occupants], range: [1, 8], groups: ["people living alone", "households of five or more"], clauses: ["there are 3 occupants", "more than two people live there"]}
  - {header: built, names: [year built, construction year], range: [1850, 2025], groups: ["houses built before 1950", "homes from the 1980s", "post-2000 builds"], clauses: ["it was built after 1990", "the build year is 1900 to 1939"]}
  - {header: occ_type, names: [ownership, occupancy], values: [owner, private renter, social renter], groups: ["owners", "private renters in flats", "anyone who isn't an owner"], clauses: ["they own the place", "they're a social renter"]}
