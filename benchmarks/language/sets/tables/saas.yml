title: Trial conversion
description: Software trials and whether sales gave a live demo.
path: saas.csv
action: demo_given
outcome: converted
goal: maximize
columns:
  Industry: {type: category, description: Industry of the account}
  emp_ct: {type: number, description: Number of employees, aliases: [headcount]}
  Region__c: {type: category, description: Sales region}
  LeadSource: {type: category, description: Where the lead came from}
  seats_req: {type: number, description: Seats requested}
  est_acv: {type: number, description: Estimated annual contract value in dollars}
  sso: {type: boolean, description: Set up single sign-on}
  lscore: {type: number, description: Lead score}
  trial_start: {type: date, description: Trial start date}
  competitor: {type: boolean, description: Already uses a competitor}
  demo_given: {type: boolean, description: Was given a live demo}
  converted: {type: boolean, description: Became a paying customer}
