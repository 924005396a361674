row: [doctor, doctors]
action: {header: n_details, nouns: [rep visits, detailing, visit frequency], verbs: [[visit, visiting], [detail, detailing]], levels: [4 visits, a single visit, no visits, six visits a quarter, two details]}
outcome: {header: NRx, nouns: [new prescriptions, scripts, prescribing], verbs: [prescribe, switch]}
guardrails: [sample cost, access refusals]
columns:
  - {header: spec, names: [specialty, field], values: [cardiology, oncology, general practice, paediatrics, neurology], groups: ["cardiologists", "oncologists and neurologists", "doctors outside general practice"], clauses: ["they specialise in paediatrics", "specialty is oncology"]}
  - {header: decile, names: [decile, prescriber decile], range: [1, 10], groups: ["deciles 8 to 10", "decile 1 doctors", "anyone in decile 5 or lower"], clauses: ["decile is above 7", "they're in decile 3"]}
  - {header: yrs_prac, names: [years in practice, experience], range: [0, 45], unit: years, groups: ["doctors with over twenty years in practice", "physicians less than 5 years in"], clauses: ["they've practised for at least a decade", "experience is 10-15 years"]}
  - {header: setting, names: [practice setting, workplace], values: [hospital, private clinic, academic, community], groups: ["hospital doctors", "academic cardiologists", "private clinic or community physicians"], clauses: ["they work in a hospital", "the setting isn't academic"]}
  - {header: KOL, names: [key opinion leader, KOL status], values: [0, 1], groups: ["KOLs", "non-KOLs"], clauses: ["they're a key opinion leader", "they are not a KOL"]}
  - {header: panel_sz, names: [panel size, patient count], range: [80, 4500], groups: ["doctors with more than 2,000 patients", "panels smaller than 500"], clauses: ["they see a thousand patients or more", "panel size is up to 800"]}
  - {header: terr_cd, names: [territory], values: [T1, T2, T3, T4], groups: ["territory T2", "T1 and T4 doctors"], clauses: ["they sit in T3", "territory is not T1"]}
  - {header: comp_shr, names: [competitor share, rival share], range: [0, 1], groups: ["doctors with competitor share above 0.6", "those giving rivals under 25%"], clauses: ["competitor share is more than half", "rival share is below 0.2"]}
