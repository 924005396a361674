title: Early arrears
description: Loan accounts that missed a payment and the reminders they were sent.
path: collect.csv
action: n_reminders
outcome: charged_off
goal: minimize
columns:
  product: {type: category, description: Loan product}
  DPD: {type: number, description: Days past due, unit: days}
  bal: {type: number, description: Outstanding balance in dollars}
  FICO: {type: number, description: Credit score}
  emp_status: {type: category, description: Employment}
  housing: {type: category, description: Housing}
  mob: {type: number, description: Months since the account was opened, unit: months}
  autopay: {type: boolean, description: Enrolled in autopay}
  dti: {type: number, description: Debt to income ratio in percent, unit: percent}
  BorrowerAge: {type: number, description: Age}
  inc: {type: number, description: Annual income in dollars}
  n_reminders: {type: number, description: Reminders sent}
  charged_off: {type: boolean, description: Debt was written off}
