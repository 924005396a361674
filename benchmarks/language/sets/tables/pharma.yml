title: Field sales visits
description: One row per doctor, with the visits that a sales rep made in a quarter.
path: pharma.csv
action: visits
outcome: prescriptions
stops_on_success: false
columns:
  specialty: {type: category, description: Medical specialty}
  setting: {type: category, description: Where the doctor works}
  territory: {type: category, description: Sales territory}
  years_in_practice: {type: number, description: Years of experience, unit: years}
  patients_per_week: {type: number, description: Patients seen in a week}
  account_months: {type: number, description: Months as our account, unit: months}
  prior_sales: {type: number, description: Sales to this doctor in the previous year in dollars}
  competitor_share: {type: number, description: Percent of prescribing that goes to rivals, unit: percent}
  distance_miles: {type: number, description: Miles from the rep's base}
  key_opinion_leader: {type: boolean, description: Is an influential doctor, aliases: [KOL]}
  accepts_samples: {type: boolean, description: Takes free samples}
  visits: {type: number, description: Number of rep visits}
  prescriptions: {type: number, description: Prescriptions written for our drug, aliases: [scripts]}
  opted_out: {type: boolean, description: Asked not to be visited again, after_action: true}
