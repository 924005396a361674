title: Early arrears outreach
description: Overdue consumer loan accounts, how many times an agent phoned them, and whether the debt was charged off.
path: collections.csv
action: n_dials
outcome: chg_off
goal: minimize
columns:
  prod_type: {type: category, description: Kind of loan}
  DPD: {type: number, description: Days past due at assignment, unit: days}
  bal_amt: {type: number, description: Outstanding balance in dollars, unit: dollars}
  FICO: {type: number, description: Credit score}
  borrower_age: {type: number, description: Age of the borrower}
  EmpStatus: {type: category, description: Employment status}
  housing: {type: category, description: Housing situation}
  MOB: {type: number, description: Months since the account was opened, unit: months}
  apr_pct: {type: number, description: Interest rate in percent, unit: percent}
  bptp: {type: boolean, description: Broke a promise to pay before}
  Has Cosigner: {type: boolean, description: The loan has a cosigner}
  last_pay_dt: {type: date, description: Date of last payment}
  n_dials: {type: number, description: Collection calls made in the first month}
  chg_off: {type: boolean, description: Charged off within six months}
