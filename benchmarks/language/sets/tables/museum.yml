title: Museum year-end appeal
description: Supporters of an art museum, how many appeal letters they were mailed, and what they gave.
path: museum.csv
action: LettersSent
outcome: gift_amt
goal: maximize
columns:
  Level: {type: category, description: Membership level}
  donor_age: {type: number, description: Age}
  yrs_on_file: {type: number, description: Years since first contact, unit: years}
  rcny: {type: number, description: Months since last gift, unit: months}
  HPC: {type: number, description: Largest previous gift in dollars, unit: dollars}
  HH Income: {type: category, description: Household income band}
  interest: {type: category, description: Favourite collection}
  acq_src: {type: category, description: How they first came to us}
  vol: {type: boolean, description: Volunteers at the museum}
  local: {type: boolean, description: Lives in the metro area}
  open_rt: {type: number, description: Email open rate in percent, unit: percent}
  LastVisit: {type: date, description: Date of last museum visit}
  LettersSent: {type: number, description: Appeal letters mailed}
  gift_amt: {type: number, description: Year-end gift in dollars}
