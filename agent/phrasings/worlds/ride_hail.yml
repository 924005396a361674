row: [driver, drivers]
action: {header: quest_bonus, nouns: [bonuses, the weekly quest, incentives], verbs: [[boost, boosting], [pay, paying]], levels: [a $20 bonus, the $50 quest, no incentive, "$100"]}
outcome: {header: trips_next_wk, nouns: [trips, supply, completed rides], verbs: [drive more, stay active]}
guardrails: [rider cancellations, safety incidents]
columns:
  - {header: rating, names: [rating, star rating], range: [3.5, 5.0], groups: ["drivers rated 4.8 and above", "anyone below 4.5 stars"], clauses: ["their rating is over 4.9", "rating is between 4.2 and 4.6"]}
  - {header: veh, names: [vehicle class, vehicle], values: [economy, XL, luxury, moto], groups: ["XL drivers", "luxury and XL", "all vehicles save moto"], clauses: ["they drive economy", "the vehicle is a moto"]}
  - {header: metro, names: [city, metro], values: [São Paulo, Mexico City, Bogotá, Lima], groups: ["Lima drivers", "people in Sao Paulo or Bogota"], clauses: ["they work in Mexico City", "the city is not Lima"]}
  - {header: ft_flag, names: [full-time, full-time status], values: [true, false], groups: ["full-timers", "part-time drivers"], clauses: ["they drive full time", "they're not full-time"]}
  - {header: acc_rt, names: [acceptance rate], range: [0, 1], groups: ["drivers accepting over 90%", "those with acceptance under 0.5"], clauses: ["acceptance rate is at least 70%", "they accept fewer than half"]}
  - {header: wks_on, names: [time on platform, tenure], range: [1, 400], unit: weeks, groups: ["drivers in their first 12 weeks", "veterans of three years or more"], clauses: ["they joined under 6 months ago", "tenure is beyond 100 weeks"]}
  - {header: multi_app, names: [multi-apping, other apps], values: ["yes", "no", unknown], groups: ["multi-appers", "drivers who don't use other apps"], clauses: ["they also use other apps", "multi-apping is unknown"]}
  - {header: life_trips, names: [lifetime trips, total rides], range: [0, 30000], groups: ["drivers with 10k+ lifetime trips", "full-timers with fewer than 200 rides"], clauses: ["they've done over a thousand trips", "lifetime trips <= 50"]}
