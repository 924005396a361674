title: Admissions yield
description: Admitted students and the scholarship offered.
path: uni.csv
action: schol_amt
outcome: enrolled
goal: maximize
columns:
  HS_GPA: {type: number, description: High school grade point average}
  SAT: {type: number, description: SAT score}
  residency: {type: category, description: Residency}
  major_1: {type: category, description: First choice major}
  major_2: {type: category, description: Second choice major}
  FirstGen: {type: boolean, description: First in family to attend college}
  fam_inc: {type: number, description: Family income in dollars}
  toured: {type: boolean, description: Visited campus}
  app_round: {type: category, description: Application round}
  athlete: {type: boolean, description: Recruited athlete}
  dist: {type: number, description: Miles from home to campus, unit: miles}
  schol_amt: {type: number, description: Scholarship offered in dollars}
  enrolled: {type: boolean, description: Enrolled}
