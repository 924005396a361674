title: Census prospects
description: Adults from a census-style prospect list, the outreach used for a savings plan and whether they opened one.
path: census.csv
action: outreach
outcome: opened_acct
goal: maximize
columns:
  age: {type: number, description: Age}
  workclass: {type: category, description: Type of employer}
  education: {type: category, description: Highest education}
  marital-status: {type: category, description: Marital status}
  occupation: {type: category, description: Occupation}
  sex: {type: category, description: Sex}
  capital-gain: {type: number, description: Capital gains last year in dollars}
  hours-per-week: {type: number, description: Hours worked per week, unit: hours}
  native-country: {type: category, description: Country of birth}
  fnlwgt: {type: number, description: Census sampling weight}
  outreach: {type: category, description: Outreach used}
  opened_acct: {type: boolean, description: Opened a savings plan}
