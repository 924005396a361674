title: Seed dealer field visits
description: Farms served by a seed dealer, agronomist visits during the season, and next year's order value.
path: seeds.csv
action: agro_visits
outcome: OrderUSD
goal: maximize
columns:
  main_crop: {type: category, description: Main crop this season}
  prev_crop: {type: category, description: Main crop last season}
  Acres: {type: number, description: Acres farmed, unit: acres}
  irr: {type: boolean, description: Land is irrigated}
  State: {type: category, description: State of the farm}
  op_age: {type: number, description: Age of the operator}
  cust_mo: {type: number, description: Months as a customer, unit: months}
  Rev Band: {type: category, description: Gross farm revenue}
  SOW_pct: {type: number, description: Share of their seed bought from us, unit: percent}
  coop_mbr: {type: boolean, description: Belongs to a cooperative}
  till: {type: category, description: Tillage practice}
  agro_visits: {type: number, description: Agronomist visits during the season}
  OrderUSD: {type: number, description: Seed order for next year in dollars}
