row: [guest, guests]
action: {header: prearrival_perk, nouns: [perks, the welcome perk, freebies], verbs: [[treat, treating], [pamper, pampering]], levels: [free breakfast, late checkout, a room upgrade, no perk, the spa credit]}
outcome: {header: rebooked, nouns: [rebookings, repeat stays, the return rate], verbs: [rebook, return]}
guardrails: [review score, bar revenue]
columns:
  - {header: adr, names: [nightly rate, ADR], range: [55, 950], unit: euros, groups: ["guests paying upwards of €300 a night", "stays below 120 per night"], clauses: ["the rate is between €100 and €180", "ADR >= 250"]}
  - {header: los, names: [length of stay, nights], range: [1, 28], unit: days, groups: ["one-night guests", "people staying a week or longer", "stays of two to four nights"], clauses: ["they stay more than 3 nights", "the stay is shorter than a fortnight"]}
  - {header: bk_chan, names: [booking channel, channel], values: [direct, OTA, corporate, travel agent], groups: ["direct bookers", "OTA guests", "everyone apart from corporate"], clauses: ["they booked through a travel agent", "the booking wasn't direct"]}
  - {header: room_cat, names: [room type, room], values: [single, double, suite, family], groups: ["suite guests", "people in singles or doubles", "direct bookers in family rooms"], clauses: ["they're in a suite", "room type is not single"]}
  - {header: kids, names: [children, kids], range: [0, 5], groups: ["guests with children", "those with no kids", "parties with 2+ kids"], clauses: ["they bring at least one child", "there are no children"]}
  - {header: nationality, names: [nationality, home country], values: [Germany, France, UK, USA, Japan], groups: ["German guests", "visitors from the UK and USA", "non-French guests"], clauses: ["they come from Japan", "they're American"]}
  - {header: wknd, names: [weekend stay, weekend], values: [0, 1], groups: ["weekend guests", "non-weekend stays"], clauses: ["it's a weekend stay", "they aren't staying on a weekend"]}
  - {header: arr_dt, names: [arrival date, check-in], values: ["2025-12-24", "2026-05-02", "2026-08-19"], groups: ["August arrivals", "guests who arrived in the first half of 2026"], clauses: ["they checked in after 15 May", "arrival was prior to December"]}
