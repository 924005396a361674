title: Food app win-back
description: Dormant users of a food delivery app and the push notifications sent.
path: delivery.csv
action: pushes
outcome: reordered
goal: maximize
columns:
  os: {type: category, description: Phone system}
  city: {type: category, description: City}
  fav_cuisine: {type: category, description: Most ordered cuisine}
  wks_idle: {type: number, description: Weeks since last order, unit: weeks}
  ord_ct: {type: number, description: Lifetime orders}
  AOV: {type: number, description: Average order value in dollars}
  plus_mbr: {type: boolean, description: Has the Plus subscription}
  lastRating: {type: number, description: Stars given to the last order}
  refunded: {type: boolean, description: Ever had a refund}
  signup_dt: {type: date, description: Sign-up date}
  pushes: {type: number, description: Push notifications sent in the week}
  reordered: {type: boolean, description: Ordered again within 30 days}
