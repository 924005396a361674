title: Car insurance renewals
description: One row per policy that was sent a renewal quote.
path: insurer.csv
action: DISC
outcome: RNW
columns:
  DRV_AGE: {type: number, description: Age of the main driver}
  POL_MTHS: {type: number, description: Months insured with us, unit: months, aliases: [tenure]}
  PREM_AMT: {type: number, description: Annual premium in dollars}
  VEH_VAL: {type: number, description: What the car is worth in dollars, aliases: [vehicle value]}
  VEH_TYP: {type: category, description: Type of vehicle}
  CVG: {type: category, description: Level of coverage}
  ST: {type: category, description: State}
  CLM_CT: {type: number, description: Number of past claims}
  RT_CHG: {type: number, description: Rate increase at renewal in percent, unit: percent, aliases: [price hike]}
  MP_IND: {type: boolean, description: Also has home insurance with us, aliases: [bundled, multi-policy]}
  TLM_IND: {type: boolean, description: Has a telematics device, aliases: [black box]}
  DISC: {type: number, description: Renewal discount offered in percent, unit: percent}
  RNW: {type: boolean, description: The customer renewed}
  CLM_COST_NY: {type: number, description: Claims payouts in the following year, after_action: true}
