title: Job training programme
description: Applicants to a supported work scheme, whether they were trained and their later earnings.
path: jobtrain.csv
action: treat
outcome: re78
goal: maximize
columns:
  age: {type: number, description: Age in years}
  educ: {type: number, description: Years of schooling, unit: years}
  race: {type: category, description: Ethnicity}
  married: {type: boolean, description: Is married}
  nodegree: {type: boolean, description: Has no high school diploma}
  re74: {type: number, description: Earnings two years before the programme in dollars}
  re75: {type: number, description: Earnings the year before the programme in dollars}
  u75: {type: boolean, description: Unemployed the year before the programme}
  site: {type: category, description: Programme office}
  referral: {type: category, description: How they came to apply}
  treat: {type: boolean, description: Received job training}
  re78: {type: number, description: Earnings after the programme in dollars}
