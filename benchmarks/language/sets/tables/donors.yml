title: Veterans charity mailing
description: Past donors to a veterans' charity, the gift enclosed in their renewal mailing and whether they lapsed.
path: donors.csv
action: PREMIUM
outcome: LAPSED
goal: minimize
columns:
  STATE: {type: category, description: Home state}
  URBANICITY: {type: category, description: Neighbourhood type}
  AGE: {type: number, description: Donor age}
  HOMEOWNR: {type: boolean, description: Owns their home}
  inc_band: {type: category, description: Household income band}
  NGIFTALL: {type: number, description: Lifetime number of gifts}
  LASTGIFT: {type: number, description: Most recent gift in dollars}
  AVGGIFT: {type: number, description: Average gift in dollars}
  LASTDATE: {type: date, description: Date of most recent gift}
  VETERAN: {type: boolean, description: Donor is a veteran}
  PREMIUM: {type: category, description: Item enclosed in the mailing}
  LAPSED: {type: boolean, description: Gave nothing in the next year}
