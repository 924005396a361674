title: Seed early order
description: Farms buying seed and whether they were offered a free trial plot.
path: agri.csv
action: trial_plot
outcome: order_usd
goal: maximize
columns:
  crop_now: {type: category, description: Main crop this season}
  crop_prev: {type: category, description: Main crop last season}
  acres: {type: number, description: Acres farmed, unit: acres}
  ST: {type: category, description: State}
  irrig: {type: boolean, description: Irrigated land}
  coop_mbr: {type: boolean, description: Member of a co-op}
  op_age: {type: number, description: Age of the farmer}
  cust_mo: {type: number, description: Months as a customer, unit: months}
  LY Spend: {type: number, description: Spend last year in dollars}
  sow: {type: number, description: Our share of their seed purchases in percent, unit: percent}
  land: {type: category, description: Land tenure}
  trial_plot: {type: boolean, description: Offered a free trial plot}
  order_usd: {type: number, description: Order value in dollars}
