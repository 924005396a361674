row: [member, members]
action: {header: retention_offer, nouns: [offers, the retention offer, perks, save offers], verbs: [[reward, rewarding], [incentivise, incentivising]], levels: [a free month, no offer, the PT session, a guest pass]}
outcome: {header: cancelled, nouns: [cancellations, the cancel rate, attrition], verbs: [cancel, quit]}
guardrails: [cafe spend, class bookings]
columns:
  - {header: tenure_m, names: [tenure, membership length], range: [1, 120], unit: months, groups: ["members of over two years", "people who joined less than 6 months ago", "anyone with 12 to 24 months of tenure"], clauses: ["they have been with us over a year", "tenure is under 18 months"]}
  - {header: plan, names: [plan, membership type], values: [off-peak, standard, premium], groups: ["premium members", "anyone not on off-peak", "standard and premium folks"], clauses: ["they're on premium", "the plan isn't standard"]}
  - {header: age, names: [age, age group], range: [16, 85], unit: years, groups: ["the over-50s", "members in their twenties", "25-34 year olds", "people younger than 30", "the 65+ crowd"], clauses: ["they're older than 45", "age is between 30 and 40"]}
  - {header: visits_pw, names: [weekly visits, attendance], range: [0, 7], groups: ["people who come at least 3 times a week", "members with fewer than two visits a week"], clauses: ["they train more than twice a week", "weekly visits are zero"]}
  - {header: home_club, names: [club, home gym], values: [Riverside, Old Town, Airport, Northgate], groups: ["Riverside members", "everyone outside Old Town", "the Airport and Northgate clubs"], clauses: ["their club is Northgate", "they train at Riverside"]}
  - {header: has_locker, names: [locker, locker rental], values: ["yes", "no"], groups: ["members with a locker", "those without a locker", "locker renters"], clauses: ["they rent a locker", "they don't have a locker"]}
  - {header: mth_fee, names: [monthly fee, dues], range: [15, 140], unit: pounds, groups: ["members paying over £60 a month", "people on fees of £30 or less"], clauses: ["the fee is at least £45", "they pay under 25 quid"]}
  - {header: last_checkin, names: [last check-in, last visit date], values: ["2025-11-03", "2026-03-15", "2026-09-28"], groups: ["members who checked in since March", "people last seen before 2026"], clauses: ["their last check-in was last quarter", "they visited in the past 30 days"]}
