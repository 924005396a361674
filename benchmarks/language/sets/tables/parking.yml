title: Monthly permit renewals
description: Permit holders at city car parks, the monthly price quoted at renewal, and whether they renewed.
path: parking.csv
action: QuotedRate
outcome: Renewed
goal: maximize
columns:
  Garage: {type: category, description: Car park where the permit is held}
  veh_cls: {type: category, description: Vehicle class}
  is_ev: {type: boolean, description: Drives an electric vehicle}
  Payer: {type: category, description: Who pays for the permit}
  held_m: {type: number, description: Months the permit has been held, unit: months}
  dist_km: {type: number, description: Distance from home to the car park, unit: km}
  ent_pm: {type: number, description: Entries per month}
  rsv: {type: boolean, description: Has a reserved bay}
  PCN_ct: {type: number, description: Parking fines in the last year}
  Holder Age: {type: number, description: Age of the permit holder}
  expiry: {type: date, description: Date the old permit expired}
  QuotedRate: {type: number, description: Monthly price quoted in pounds}
  Renewed: {type: boolean, description: Renewed the permit}
