row: [debtor, debtors]
action: {header: tone, nouns: [reminders, the letter tone, dunning], verbs: [[remind, reminding], [chase, chasing]], levels: [the friendly reminder, a firm letter, an instalment offer, no reminder, the final notice]}
outcome: {header: paid_60d, nouns: [repayment, recoveries, the cure rate], verbs: [pay, settle]}
guardrails: [disputes, complaints]
columns:
  - {header: bal_due, names: [balance, amount owed], range: [20, 25000], unit: pounds, groups: ["people owing more than £5k", "balances under £250", "debts of 1,000 to 3,000"], clauses: ["they owe at least £750", "the balance doesn't exceed 500"]}
  - {header: DPD, names: [days past due, days overdue], range: [1, 365], unit: days, groups: ["accounts 90+ days overdue", "the 30-60 day bucket"], clauses: ["they're over six weeks late", "DPD is under 15"]}
  - {header: emp_stat, names: [employment, work status], values: [employed, self-employed, unemployed, retired, student], groups: ["retirees", "the self-employed", "students and the unemployed", "anyone not retired"], clauses: ["they're a student", "they are employed"]}
  - {header: debt_kind, names: [debt type, product], values: [utility, medical, store card, parking], groups: ["medical debts", "utility and parking accounts"], clauses: ["it's a store card", "the debt isn't medical"]}
  - {header: brk_prom, names: [broken promises, missed arrangements], range: [0, 7], groups: ["people with no broken promises", "those who broke a promise twice or more"], clauses: ["they have at least one broken promise", "broken promises = 0"]}
  - {header: homeowner, names: [home ownership, homeowner], values: ["yes", "no", unknown], groups: ["homeowners", "non-homeowners", "retired homeowners owing over 2k"], clauses: ["they own their home", "home ownership is unknown"]}
  - {header: AGE_YRS, names: [age], range: [18, 92], unit: years, groups: ["debtors aged 18-24", "thirtysomethings", "people 70 or older"], clauses: ["they are under twenty-five", "they're in their fifties"]}
  - {header: placed, names: [placement date, date referred], values: ["2025-08-08", "2026-02-27", "2026-10-10"], groups: ["accounts placed this quarter", "debts referred up to June 2026"], clauses: ["it was placed in 2025", "the referral is more recent than April"]}
