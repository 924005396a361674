row: [policyholder, policyholders]
action: {header: outreach_channel, nouns: [outreach, the renewal reminder, contact method], verbs: [[contact, contacting], [remind, reminding], [call, calling]], levels: [an agent call, a text, the letter, no contact, SMS]}
outcome: {header: lapsed, nouns: [lapses, the lapse rate, churn], verbs: [lapse, leave]}
guardrails: [complaints, claims cost]
columns:
  - {header: LOB, names: [line of business, product], values: [auto, home, renters, life, pet], groups: ["auto customers", "home and renters policyholders", "all but life"], clauses: ["the product is pet", "they insure a home"]}
  - {header: ann_prem, names: [premium, annual premium], range: [90, 6000], unit: dollars, groups: ["people paying more than $1,500 a year", "premiums below 400"], clauses: ["the premium is from $800 to $1,200", "they pay upwards of 2k"]}
  - {header: clm_cnt, names: [claims, claim count], range: [0, 9], groups: ["claim-free customers", "anyone with two or more claims", "people who have claimed at least once"], clauses: ["they've never made a claim", "claims > 1"]}
  - {header: state, names: [state], values: [Texas, Ohio, Florida, Oregon, New York], groups: ["Texans", "Florida and Ohio customers", "policyholders excluding New York"], clauses: ["they live in Oregon", "state is not Florida"]}
  - {header: autopay, names: [autopay, automatic payments], values: ["Yes", "No"], groups: ["autopay customers", "people not on autopay", "Ohio drivers without autopay"], clauses: ["autopay is switched on", "they don't pay automatically"]}
  - {header: cr_score, names: [credit score, credit], range: [300, 850], groups: ["people with credit above 720", "sub-600 credit scores"], clauses: ["their score is in the 700s", "credit is 650 or worse"]}
  - {header: household, names: [household type, family status], values: [single, couple, family, widowed], groups: ["families", "singles and couples", "widowed policyholders"], clauses: ["they're single", "the household is neither single nor widowed"]}
  - {header: yrs_insured, names: [years insured, tenure], range: [0, 40], unit: years, groups: ["customers of a decade or more", "people insured for under 18 months"], clauses: ["they've been insured 5+ years", "tenure is less than three years"]}
