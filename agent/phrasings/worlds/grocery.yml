row: [shopper, shoppers]
action: {header: coupon, nouns: [coupons, couponing, the loyalty reward], verbs: [[coupon, couponing], [target, targeting]], levels: [double points, a $5 coupon, free delivery, no coupon, the BOGO]}
outcome: {header: spend_4w, nouns: [spend, basket value, sales], verbs: [spend more, shop]}
guardrails: [margin, store trips, waste]
columns:
  - {header: card_tier, names: [tier, loyalty level], values: [bronze, silver, gold], groups: ["gold members", "bronze and silver shoppers", "non-gold cardholders"], clauses: ["they're gold", "tier is silver or above"]}
  - {header: fmt, names: [store format, store type], values: [express, supermarket, hypermarket, online], groups: ["online shoppers", "express store customers", "everyone besides online"], clauses: ["they shop at a hypermarket", "format is express"]}
  - {header: RFM_R, names: [recency, weeks since last shop], range: [0, 52], unit: weeks, groups: ["people who haven't shopped in 8 weeks or more", "shoppers seen in the past fortnight"], clauses: ["their last shop was over 3 months ago", "recency is at most 4"]}
  - {header: ly_spend, names: [last year's spend, past spend], range: [20, 14000], unit: dollars, groups: ["people who spent more than $3,000 last year", "gold members with past spend under 500"], clauses: ["they spent 1k-2k last year", "past spend is $200 and below"]}
  - {header: baby_buyer, names: [baby products, baby aisle], values: [0, 1], groups: ["baby product buyers", "people who don't buy baby products"], clauses: ["they buy from the baby aisle", "they've never bought baby stuff"]}
  - {header: area, names: [area type, neighbourhood], values: [city, town, village], groups: ["city dwellers", "shoppers in towns and villages"], clauses: ["they live in a village", "they're not in a city"]}
  - {header: pl_share, names: [own-brand share, private label share], range: [0, 100], unit: percent, groups: ["baskets that are over 60% own-brand", "people under 10 percent private label"], clauses: ["own-brand share is at least half", "private label is 20-40%"]}
  - {header: age_band, names: [age band, age], values: ["18-29", "30-44", "45-59", "60+"], groups: ["the 30-44 band", "60+ shoppers", "18-29s in the city"], clauses: ["they're in the 45-59 bracket", "age band is not 18-29"]}
  - {header: app_user, names: [app use, the app], values: ["Yes", "No"], groups: ["app users", "shoppers who don't have the app"], clauses: ["they use the app", "they're not on the app"]}
