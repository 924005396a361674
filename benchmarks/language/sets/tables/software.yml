title: Software renewals
description: One row per business account that came up for renewal.
path: software.csv
action: rtn_ofr
outcome: chrn
goal: minimize
costs: {none: 0, webinar: 20, discount: 300, exec_call: 150}
columns:
  ten_m: {type: number, description: Months as a customer, unit: months, aliases: [tenure]}
  arr_usd: {type: number, description: Annual recurring revenue in dollars, aliases: [ARR, contract value]}
  n_lic: {type: number, description: Number of licences, aliases: [seats]}
  pln_cd: {type: category, description: Subscription plan, aliases: [tier]}
  geo: {type: category, description: Sales region}
  ind_vert: {type: category, description: Industry of the account}
  util_pct: {type: number, description: Percent of licences in active use, unit: percent, aliases: [usage, utilisation]}
  nps_l: {type: number, description: "Latest NPS survey score, 0 to 10"}
  tix_90: {type: number, description: Support tickets in the previous 90 days}
  sso_f: {type: boolean, description: Uses single sign-on (SSO)}
  ap_flg: {type: boolean, description: Pays automatically, aliases: [autopay]}
  rtn_ofr: {type: category, description: Retention offer made before renewal}
  chrn: {type: boolean, description: The account churned}
  exp_rev: {type: number, description: Expansion revenue after renewal, aliases: [upsell], after_action: true}
