title: Fibre save desk
description: Broadband customers near the end of contract, the discount offered, and whether they left.
path: broadband.csv
action: disc_pct
outcome: Churned
goal: minimize
columns:
  PlanCode: {type: category, description: Broadband package}
  TenureMths: {type: number, description: Months as a customer, unit: months}
  MRC: {type: number, description: Monthly bill in dollars, unit: dollars}
  TV Addon: {type: category, description: Television package}
  pay_mthd: {type: category, description: How they pay}
  area: {type: category, description: Type of area}
  flt_90: {type: number, description: Faults reported in the last 90 days}
  usage_gb: {type: number, description: Monthly data use, unit: GB}
  altnet: {type: boolean, description: A rival fibre network is available at the address}
  AcctHolderAge: {type: number, description: Age of the account holder}
  paperless: {type: boolean, description: Gets bills electronically}
  ctr_end: {type: date, description: Contract end date}
  disc_pct: {type: number, description: Discount offered in percent, unit: percent}
  Churned: {type: boolean, description: Left within 90 days}
