title: Customer personality
description: Customers of a fine food retailer, their households and spending, and the offer sent in the last campaign.
path: personality.csv
action: Offer
outcome: Response
goal: maximize
columns:
  Year_Birth: {type: number, description: Year of birth}
  Education: {type: category, description: Education level}
  Marital_Status: {type: category, description: Marital status}
  Income: {type: number, description: Yearly household income in dollars}
  Kidhome: {type: number, description: Small children at home}
  Teenhome: {type: number, description: Teenagers at home}
  Dt_Customer: {type: date, description: Date of enrolment}
  Recency: {type: number, description: Days since last purchase, unit: days}
  MntWines: {type: number, description: Spent on wine in two years}
  NumWebVisitsMonth: {type: number, description: Website visits last month}
  Complain: {type: boolean, description: Complained in the last two years}
  Offer: {type: category, description: Offer sent}
  Response: {type: boolean, description: Accepted the last campaign}
