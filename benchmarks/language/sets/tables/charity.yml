title: Charity appeal
description: One row per supporter in the annual postal appeal. The number of letters was fixed in advance.
path: charity.csv
action: Letters
outcome: Donated
stops_on_success: false
columns:
  DonorAge: {type: number, description: Age in years}
  Occupation: {type: category, description: Job}
  MaritalStatus: {type: category}
  Area: {type: category, description: Kind of place the supporter lives in}
  Source: {type: category, description: How the supporter was recruited, aliases: [acquisition channel]}
  Cause: {type: category, description: Cause the supporter cares most about}
  MonthsOnFile: {type: number, description: Months as a supporter, unit: months}
  LifetimeGiving: {type: number, description: Total dollars given before the appeal}
  LastGift: {type: number, description: Size of the most recent gift in dollars}
  Homeowner: {type: boolean, description: Owns their home}
  Volunteer: {type: boolean, description: Has volunteered for us}
  Letters: {type: number, description: Number of appeal letters mailed}
  Donated: {type: boolean, description: Gave to the appeal}
  Complained: {type: boolean, description: Made a complaint about the mailings, after_action: true}
