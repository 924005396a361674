row: [lead, leads]
action: {header: followup_type, nouns: [follow-ups, the follow-up, chasing], verbs: [[chase, chasing], [phone, phoning]], levels: [a home test drive, the brochure, a manager call, no follow-up]}
outcome: {header: sold, nouns: [sales, the close rate, deals], verbs: [buy, sign]}
guardrails: [gross per unit, satisfaction]
columns:
  - {header: body, names: [body style, vehicle type], values: [SUV, sedan, pickup, hatchback, van], groups: ["SUV shoppers", "people looking at pickups or vans", "all leads bar sedans"], clauses: ["they want a hatchback", "it's an SUV"]}
  - {header: fuel, names: [fuel type, powertrain], values: [petrol, diesel, hybrid, electric], groups: ["electric buyers", "hybrid SUV leads", "non-diesel enquiries"], clauses: ["the car is electric", "they asked about petrol or diesel"]}
  - {header: msrp, names: [list price, sticker price], range: [14000, 120000], unit: dollars, groups: ["cars over 50 grand", "leads on vehicles in the $20-30k range"], clauses: ["the sticker is under $35,000", "list price exceeds 80k"]}
  - {header: trade_in, names: [trade-in, part exchange], values: ["Y", "N"], groups: ["leads with a trade-in", "people with nothing to trade in"], clauses: ["they have a trade-in", "there is no part exchange"]}
  - {header: cur_veh_yr, names: [current car year, model year], range: [1998, 2026], groups: ["owners of pre-2015 cars", "people driving a 2020 or newer"], clauses: ["their car is older than 2010", "model year is 2018 to 2022"]}
  - {header: pay_mode, names: [payment method, financing], values: [cash, lease, loan], groups: ["cash buyers", "lease and loan customers"], clauses: ["they plan to lease", "they're not paying cash"]}
  - {header: odo, names: [mileage, odometer], range: [0, 220000], unit: miles, groups: ["drivers with 100k+ on the clock", "those with mileage below 30,000"], clauses: ["mileage is over 75k", "they've done fewer than 50,000 miles"]}
  - {header: showroom, names: [showroom, branch], values: [North, South, Downtown, Lakeside], groups: ["Downtown leads", "the North and South branches"], clauses: ["they walked into Lakeside", "branch is anything except North"]}
