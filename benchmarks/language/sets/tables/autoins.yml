title: Motor renewals
description: Car insurance policies up for renewal and the discount offered.
path: autoins.csv
action: disc_pct
outcome: renewed
goal: maximize
columns:
  CoverType: {type: category, description: Level of cover}
  drv_age: {type: number, description: Age of the main driver}
  veh_age: {type: number, description: Age of the vehicle in years, unit: years}
  NCD: {type: number, description: Years of no claims bonus, unit: years}
  Annual Premium: {type: number, description: Annual premium in dollars}
  clm_3y: {type: number, description: Claims in the last three years}
  channel: {type: category, description: How the policy was bought}
  fuel: {type: category, description: Fuel type}
  tlm: {type: boolean, description: Has a telematics black box}
  pay_freq: {type: category, description: Payment frequency}
  miles: {type: number, description: Miles driven a year}
  disc_pct: {type: number, description: Renewal discount in percent, unit: percent}
  renewed: {type: boolean, description: Renewed the policy}
