row: [diner, diners]
action: {header: voucher_pct, nouns: [discounts, vouchers, the promo, discount depth], verbs: [[discount, discounting], [nudge, nudging]], levels: [10% off, a 25% discount, no discount, the 15 percent voucher]}
outcome: {header: reordered_30d, nouns: [reorders, repeat rate, repeat orders], verbs: [reorder, come back]}
guardrails: [basket margin, refunds, tips]
columns:
  - {header: city, names: [city, market], values: [Madrid, Lisbon, Milan, Berlin, Warsaw], groups: ["Berlin users", "diners in Madrid and Lisbon", "every city other than Milan"], clauses: ["they order in Warsaw", "city is Milan"]}
  - {header: aov, names: [average order value, basket size, AOV], range: [6, 120], unit: euros, groups: ["people with baskets above €40", "diners spending 15-25 euros an order"], clauses: ["AOV is under €18", "their basket averages 30 or more"]}
  - {header: fav_cuisine, names: [cuisine, favourite food], values: [pizza, sushi, burgers, indian, vegan], groups: ["sushi lovers", "pizza or burger fans", "vegan diners in Berlin"], clauses: ["they mostly order indian", "their favourite isn't pizza"]}
  - {header: os, names: [platform, device], values: [iOS, Android, web], groups: ["Android users", "people on iOS", "everyone not on web"], clauses: ["they use Android", "platform = web"]}
  - {header: plus_sub, names: [Plus subscription, Plus], values: [0, 1], groups: ["Plus subscribers", "people who don't have Plus"], clauses: ["they subscribe to Plus", "they're not on Plus"]}
  - {header: dist_km, names: [distance, delivery distance], range: [0.2, 15], unit: km, groups: ["diners within 2 km", "addresses further than 7.5km away"], clauses: ["distance exceeds 5 km", "they live less than a kilometre away"]}
  - {header: ord_l90, names: [recent orders, order count], range: [0, 60], groups: ["diners with no recent orders", "people with a dozen or more orders"], clauses: ["they ordered at most twice", "order count is 3 to 8"]}
  - {header: first_order_dt, names: [first order date, signup date], values: ["2024-04-02", "2026-01-17", "2026-10-05"], groups: ["people who signed up this year", "October signups"], clauses: ["they joined after Easter 2026", "their first order was last month"]}
