title: Lapsed shipper win-back
description: Business shippers who stopped booking with a freight broker, the outreach tried, and whether they booked again.
path: freight.csv
action: Outreach
outcome: rebooked_60
goal: maximize
columns:
  Mode: {type: category, description: Usual shipping mode}
  orig_rgn: {type: category, description: Region loads are picked up in}
  dest_rgn: {type: category, description: Region loads are delivered to}
  vertical: {type: category, description: Shipper's industry}
  AnnRev: {type: number, description: Yearly freight spend with us before lapsing, unit: dollars}
  avg_ld: {type: number, description: Average invoice per load, unit: dollars}
  idle_m: {type: number, description: Months since the last load, unit: months}
  OTD: {type: number, description: On-time delivery rate in percent, unit: percent}
  clm_flg: {type: boolean, description: Filed a damage claim}
  EDI Connected: {type: boolean, description: Has an EDI integration}
  terms: {type: category, description: Payment terms}
  first_ld: {type: date, description: Date of first load}
  Outreach: {type: category, description: Win-back approach}
  rebooked_60: {type: boolean, description: Booked a load within 60 days}
