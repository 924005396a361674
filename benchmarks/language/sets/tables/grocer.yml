title: Online grocery promotions
description: One row per shopper in a randomised promotion test.
path: grocer.csv
action: promo
outcome: spend
randomised: true
costs: {no_promo: 0, free_delivery: 6, coupon: 10, double_points: 3}
columns:
  signup_date: {type: date, description: When the shopper joined}
  age: {type: number, description: Age in years}
  gender: {type: category, protected: true}
  region: {type: category, description: Delivery region}
  household_size: {type: number, description: People in the household}
  income: {type: number, description: Estimated yearly income in dollars}
  avg_basket: {type: number, description: Average order value before the test in dollars, aliases: [AOV]}
  months_since_order: {type: number, description: Months since the last order, unit: months}
  top_category: {type: category, description: Department the shopper buys most from}
  has_app: {type: boolean, description: Has installed the mobile app}
  newsletter: {type: boolean, description: Gets the weekly newsletter}
  promo: {type: category, description: Promotion sent}
  spend: {type: number, description: Dollars spent in the next eight weeks}
  unsubscribed: {type: boolean, description: Opted out of marketing afterwards, after_action: true}
  orders: {type: number, description: Orders placed in the next eight weeks, after_action: true}
