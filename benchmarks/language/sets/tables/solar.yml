title: Rooftop solar quotes
description: Households quoted for solar panels, the rebate offered, and whether they signed.
path: solar.csv
action: rebate_usd
outcome: Signed
goal: maximize
columns:
  LeadSrc: {type: category, description: Where the lead came from}
  roof: {type: category, description: Roof material}
  sys_kw: {type: number, description: Proposed system size, unit: kW}
  util_bill: {type: number, description: Monthly electricity bill, unit: dollars}
  Home Value: {type: number, description: Estimated home value, unit: dollars}
  fin_type: {type: category, description: Financing chosen for the quote}
  shd: {type: number, description: Share of the roof in shade, unit: percent}
  res_mos: {type: number, description: Months living at the address, unit: months}
  HOA: {type: boolean, description: In a homeowners association}
  ev_own: {type: boolean, description: Owns an electric car}
  Market: {type: category, description: Sales market}
  cr_tier: {type: category, description: Credit tier}
  quote_dt: {type: date, description: Date quoted}
  rebate_usd: {type: number, description: Rebate offered in dollars, unit: dollars}
  Signed: {type: boolean, description: Signed a contract}
