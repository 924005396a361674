title: Wine club allocation
description: Members of a winery's club, the perk offered before the autumn release, and what they spent on it.
path: vineyard.csv
action: perk_cd
outcome: release_spend
goal: maximize
columns:
  ClubTier: {type: category, description: Membership tier}
  mbr_mos: {type: number, description: Months in the club, unit: months}
  Age: {type: number, description: Member's age}
  ship_st: {type: category, description: State the wine is shipped to}
  bill_st: {type: category, description: State on the billing address}
  fav_varietal: {type: category, description: Favourite grape}
  LTV: {type: number, description: Lifetime spend in dollars, unit: dollars}
  tr_vis: {type: number, description: Tasting room visits in the past year}
  Auto Ship: {type: boolean, description: Shipments go out automatically}
  skp_flg: {type: boolean, description: Skipped the previous shipment}
  last_order_dt: {type: date, description: Date of the last order}
  perk_cd: {type: category, description: Perk offered before the release}
  release_spend: {type: number, description: Dollars spent on the autumn release}
