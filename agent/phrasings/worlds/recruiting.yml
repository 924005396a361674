row: [candidate, candidates]
action: {header: signing_bonus, nouns: [signing bonuses, the bonus, sweeteners], verbs: [[court, courting], [incentivise, incentivising]], levels: [a €1000 bonus, no bonus, 3k up front, the top bonus]}
outcome: {header: offer_accepted, nouns: [acceptances, the accept rate, hires], verbs: [accept, join]}
guardrails: [early attrition, time to hire]
columns:
  - {header: job_fam, names: [role, job family], values: [driver, warehouse, technician, manager, admin], groups: ["drivers", "technicians and managers", "non-admin roles", "warehouse staff"], clauses: ["they applied as a driver", "the role is manager"]}
  - {header: edu, names: [education, qualification], values: [none, secondary, vocational, bachelor, master], groups: ["people with a bachelor or master", "vocational candidates", "those with only secondary education"], clauses: ["they hold a master's", "education is none"]}
  - {header: exp_y, names: [experience, years of experience], range: [0, 35], unit: years, groups: ["candidates with 3-5 years' experience", "people with no experience"], clauses: ["they have upwards of eight years", "experience is less than 24 months"]}
  - {header: sal_ask, names: [expected salary, salary ask], range: [19000, 130000], unit: euros, groups: ["people asking over €70k", "candidates wanting 30,000 or less"], clauses: ["they expect between 40 and 55k", "the ask is below €45,000"]}
  - {header: referred, names: [referral, referred], values: ["yes", "no"], groups: ["referrals", "candidates who weren't referred"], clauses: ["someone referred them", "it's not a referral"]}
  - {header: commute, names: [commute, travel time], range: [5, 150], unit: minutes, groups: ["people commuting over an hour", "those within half an hour"], clauses: ["the commute is 45 minutes or more", "travel time is under 20 min"]}
  - {header: shift_pref, names: [shift, shift preference], values: [day, night, flexible], groups: ["night shift applicants", "flexible drivers with 2+ years of experience"], clauses: ["they prefer days", "they don't want nights"]}
  - {header: marital, names: [marital status], values: [married, single, divorced], groups: ["married candidates", "unmarried people", "single or divorced applicants"], clauses: ["they're divorced", "they are not married"]}
