title: Rep detailing
description: Physicians and the visits they had from our sales reps.
path: pharma_2.csv
action: rep_visits
outcome: rx_value
goal: maximize
columns:
  SPEC: {type: category, description: Specialty}
  setting: {type: category, description: Practice setting}
  yrs_prac: {type: number, description: Years in practice, unit: years}
  pt_vol: {type: number, description: Patients seen a month}
  decile: {type: number, description: Prescribing decile}
  KOL: {type: boolean, description: Key opinion leader}
  Territory: {type: category, description: Sales territory}
  mcare_pct: {type: number, description: Percent of patients on Medicare, unit: percent}
  samples_ok: {type: boolean, description: Accepts samples}
  urbanicity: {type: category, description: Location type}
  rep_visits: {type: number, description: Rep visits in the half year}
  rx_value: {type: number, description: Value of prescriptions in dollars}
