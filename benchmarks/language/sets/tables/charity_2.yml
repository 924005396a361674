title: Year-end appeal
description: Donors of a wildlife charity and the appeal they were sent.
path: charity_2.csv
action: Appeal
outcome: gift_amt
goal: maximize
columns:
  DonorType: {type: category, description: Kind of donor}
  age_band: {type: category, description: Age band}
  rec_m: {type: number, description: Months since last gift, unit: months}
  LTG: {type: number, description: Lifetime giving in dollars}
  n_gifts: {type: number, description: Number of past gifts}
  region: {type: category, description: Region}
  volunteer: {type: boolean, description: Has volunteered}
  acq_src: {type: category, description: How they were first recruited}
  evt_att: {type: boolean, description: Attended a gala}
  first_gift: {type: date, description: Date of first gift}
  Appeal: {type: category, description: Appeal sent}
  gift_amt: {type: number, description: Amount donated in dollars}
