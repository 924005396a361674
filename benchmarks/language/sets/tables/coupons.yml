title: Grocery household coupons
description: Frequent-shopper households of a supermarket, the coupons mailed to them and their sales next quarter.
path: coupons.csv
action: COUPONS_SENT
outcome: SALES_VALUE
goal: maximize
columns:
  AGE_DESC: {type: category, description: Age band of the shopper}
  MARITAL_STATUS_CODE: {type: category, description: 'Marital status: A married, B single, U unknown'}
  INCOME_DESC: {type: category, description: Income band}
  HOMEOWNER_DESC: {type: category, description: Housing}
  HH_SIZE: {type: number, description: People in the household}
  KIDS: {type: boolean, description: Has children}
  top_dept: {type: category, description: Department with most spend}
  trips_q: {type: number, description: Shopping trips last quarter}
  pl_share: {type: number, description: Percent of basket that is private label}
  Fuel Card: {type: boolean, description: Uses the fuel rewards card}
  redeemed: {type: number, description: Coupons redeemed after the mailing, after_action: true}
  COUPONS_SENT: {type: number, description: Coupons mailed in the quarter}
  SALES_VALUE: {type: number, description: Sales next quarter in dollars}
