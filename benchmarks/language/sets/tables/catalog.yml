title: Catalogue mailings
description: Households on a mail-order list, how many catalogues they were sent and what they spent.
path: catalog.csv
action: Catalogs
outcome: AmountSpent
goal: maximize
columns:
  Age: {type: category, description: Age group}
  Gender: {type: category, description: Gender}
  OwnHome: {type: category, description: Owns or rents}
  Married: {type: category, description: Marital status}
  Location: {type: category, description: Distance to the nearest competing shop}
  Salary: {type: number, description: Yearly salary in dollars}
  Children: {type: number, description: Number of children}
  History: {type: category, description: 'Past purchase volume, NA for new customers'}
  mos_last: {type: number, description: Months since last order, unit: months}
  PLCC: {type: boolean, description: Holds the store credit card}
  Catalogs: {type: number, description: Catalogues mailed in the year}
  AmountSpent: {type: number, description: Dollars spent in the year}
