title: Weekly orange juice prices
description: Store-weeks of a grocery chain with the shelf price of orange juice, neighbourhood demographics and profit.
path: juice.csv
action: price
outcome: profit
goal: maximize
columns:
  brand: {type: category, description: Juice brand}
  week_start: {type: date, description: First day of the week}
  feat: {type: boolean, description: Featured in the store flyer}
  disp: {type: boolean, description: On an in-store display}
  ZONE: {type: category, description: Store area}
  AGE60: {type: number, description: Percent of residents over 60}
  INCOME: {type: number, description: Median neighbourhood income in dollars}
  SSTRDIST: {type: number, description: Miles to the nearest warehouse store, unit: miles}
  oz: {type: number, description: Carton size in ounces}
  holiday: {type: category, description: Holiday in the week}
  price: {type: number, description: Shelf price in dollars}
  profit: {type: number, description: Weekly gross profit in dollars}
