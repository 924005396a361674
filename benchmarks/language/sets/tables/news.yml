title: Paywall pricing
description: Registered readers of a newspaper and the monthly intro price shown.
path: news.csv
action: intro_price
outcome: subscribed
goal: maximize
columns:
  device: {type: category, description: Main device}
  top_section: {type: category, description: Most read section}
  ref: {type: category, description: How they usually arrive}
  arts_30d: {type: number, description: Articles read in the last 30 days}
  reg_months: {type: number, description: Months since registering, unit: months}
  Geo: {type: category, description: Country}
  adblk: {type: boolean, description: Uses an ad blocker}
  ex_sub: {type: boolean, description: Subscribed in the past}
  Reader Age: {type: number, description: Age}
  scroll: {type: number, description: Average scroll depth in percent, unit: percent}
  last_seen: {type: date, description: Date of last visit}
  intro_price: {type: number, description: Monthly intro price shown in dollars}
  subscribed: {type: boolean, description: Took a subscription}
