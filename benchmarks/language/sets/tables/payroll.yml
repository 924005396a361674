title: Payroll software trials
description: Small businesses trialling payroll software, the onboarding they were given, and their first-year revenue.
path: payroll.csv
action: onb_track
outcome: ARR_y1
goal: maximize
columns:
  Sector: {type: category, description: Industry}
  ee_cnt: {type: number, description: Number of employees}
  biz_age_m: {type: number, description: Months in business, unit: months}
  PrevSystem: {type: category, description: Payroll system they used before}
  AcctgSystem: {type: category, description: Accounting system they use}
  Pay Freq: {type: category, description: How often they pay staff}
  gross_pr: {type: number, description: Annual gross payroll, unit: dollars}
  ctr_pct: {type: number, description: Share of workers who are contractors, unit: percent}
  multi_st: {type: boolean, description: Operates in several states}
  cpa_ref: {type: boolean, description: Referred by an accountant}
  TrialStart: {type: date, description: Date the trial began}
  onb_track: {type: category, description: Onboarding given}
  tix_90: {type: number, description: Support tickets in the first 90 days, after_action: true}
  ARR_y1: {type: number, description: First-year revenue in dollars}
