row: [applicant, applicants]
action: {header: scholarship_usd, nouns: [scholarships, aid, the award amount], verbs: [[fund, funding], [sponsor, sponsoring]], levels: ["a $2,000 scholarship", no aid, a 5k award, "$10,000"]}
outcome: {header: enrolled, nouns: [enrolment, yield, acceptances], verbs: [enrol, accept]}
guardrails: [net tuition, first-year dropout]
columns:
  - {header: hs_gpa, names: [GPA, grades], range: [1.8, 4.0], groups: ["applicants with a GPA above 3.5", "students between 2.5 and 3.0"], clauses: ["GPA is 3.8 or better", "their GPA falls below 3"]}
  - {header: major, names: [major, subject], values: [engineering, nursing, business, arts, undecided], groups: ["engineers", "nursing and business applicants", "anyone who isn't undecided", "arts majors"], clauses: ["they want to study nursing", "major = business"]}
  - {header: fam_inc, names: [family income, household income], range: [8000, 400000], unit: dollars, groups: ["families earning under 60k", "six-figure households", "incomes of $40,000 to $80,000"], clauses: ["the family makes more than $150k", "income is at most 35,000"]}
  - {header: first_gen, names: [first generation, first-gen status], values: [true, false], groups: ["first-gen students", "applicants who aren't first generation"], clauses: ["they're first-gen", "first gen is false"]}
  - {header: resid, names: [residency, residence], values: [in-state, out-of-state, international], groups: ["international applicants", "in-state kids", "out-of-state engineers with a GPA over 3"], clauses: ["they're from out of state", "residency isn't international"]}
  - {header: mi_campus, names: [distance from campus, distance], range: [1, 3000], unit: miles, groups: ["people within 50 miles", "applicants living 500+ miles away"], clauses: ["they live beyond 200 miles", "distance < 25"]}
  - {header: toured, names: [campus visit, tour], values: ["yes", "no"], groups: ["those who toured", "applicants who never visited campus"], clauses: ["they took the tour", "they haven't toured"]}
  - {header: app_date, names: [application date, date applied], values: ["2025-10-15", "2026-01-05", "2026-03-01"], groups: ["people who applied before November", "January applicants"], clauses: ["they applied on or after 1 February", "the application came in last year"]}
