title: Tariff end retention
description: Energy customers at the end of a fixed deal and the offer made.
path: energy.csv
action: offer
outcome: switched_away
goal: minimize
columns:
  FuelType: {type: category, description: Fuels supplied}
  kwh_yr: {type: number, description: Electricity used a year in kWh}
  prop: {type: category, description: Property type}
  SMETS: {type: boolean, description: Has a smart meter}
  pay_method: {type: category, description: How they pay}
  tenure: {type: number, description: Months with us, unit: months}
  Monthly Bill: {type: number, description: Monthly bill in pounds}
  solar: {type: boolean, description: Has solar panels}
  cmplts: {type: number, description: Complaints in the last year}
  EPC: {type: category, description: Energy efficiency rating}
  fix_end: {type: date, description: Date the fixed deal ended}
  offer: {type: category, description: Retention offer}
  switched_away: {type: boolean, description: Left for another supplier}
