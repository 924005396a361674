title: Coffee rewards offers
description: Members of a coffee chain's rewards app, the promotion pushed to them and their spend in the following month.
path: starbucks.csv
action: offer_type
outcome: spend_30d
goal: maximize
columns:
  gender: {type: category, description: Gender}
  age: {type: number, description: Age}
  income: {type: number, description: Yearly income in dollars}
  became_member_on: {type: date, description: Date joined}
  Tier: {type: category, description: Loyalty tier}
  fav_drink: {type: category, description: Most ordered drink}
  last_drink: {type: category, description: Last ordered drink}
  OS: {type: category, description: Phone system}
  push_ok: {type: boolean, description: Allows push notifications}
  stars_bal: {type: number, description: Reward stars balance}
  visits_pm: {type: number, description: Store visits per month}
  offer_type: {type: category, description: Promotion sent}
  spend_30d: {type: number, description: Dollars spent in the next 30 days}
