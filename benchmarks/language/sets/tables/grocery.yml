title: Loyalty coupons
description: Supermarket loyalty households and the coupon mailed to them.
path: grocery.csv
action: CouponType
outcome: spend_4wk
goal: maximize
columns:
  hh_size: {type: number, description: People in the household}
  IncomeBand: {type: category, description: Household income}
  store_fmt: {type: category, description: Usual store format}
  top_dept: {type: category, description: Department they spend most in}
  last_dept: {type: category, description: Department of their latest purchase}
  avg_bskt: {type: number, description: Average basket in dollars}
  dsl: {type: number, description: Days since last shop, unit: days}
  app_user: {type: boolean, description: Uses the app}
  pl_share: {type: number, description: Percent of spend on own brand, unit: percent}
  dist_mi: {type: number, description: Miles to the nearest store, unit: miles}
  CouponType: {type: category, description: Coupon mailed}
  spend_4wk: {type: number, description: Spend in the next four weeks}
