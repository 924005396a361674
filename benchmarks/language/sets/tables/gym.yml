title: Gym retention
description: Members of a gym chain and the coach check-ins they received.
path: gym.csv
action: checkins
outcome: cancelled
goal: minimize
columns:
  plan_tier: {type: category, description: Membership plan}
  age: {type: number, description: Age}
  mbr_mths: {type: number, description: Months as a member, unit: months}
  MonthlyFee: {type: number, description: Monthly fee in dollars}
  home_club: {type: category, description: Club they joined at}
  most_used_club: {type: category, description: Club they visit most}
  pt_flg: {type: boolean, description: Has a personal trainer}
  vpw: {type: number, description: Visits per week}
  gender: {type: category, description: Gender}
  join_date: {type: date, description: Date joined}
  checkins: {type: number, description: Coach check-in calls in the quarter}
  cancelled: {type: boolean, description: Cancelled membership}
