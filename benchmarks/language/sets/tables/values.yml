# Each column is drawn from values (with shares), a range (with skew and decimals) or dates.
# causes: how strongly earlier columns push it towards its later values.
airline:
  origin: {values: [BOS, JFK, LAX, SFO, ORD, ATL, MIA, SEA]}
  destination: {values: [BOS, JFK, LAX, SFO, ORD, ATL, MIA, SEA]}
  days_to_departure: {range: [0, 180], skew: 2}
  cabin: {values: [Economy, Premium Economy, Business], shares: [6, 2, 2]}
  loyalty_tier: {values: [Non-member, Silver, Gold, Platinum], shares: [5, 3, 2, 1]}
  party_size: {values: [1, 2, 3, 4, 5, 6], shares: [8, 5, 2, 2, 1, 1]}
  channel: {values: [website, app, travel_agent, call_center], shares: [4, 3, 2, 1]}
  round_trip: {values: [0, 1], shares: [1, 2]}
  saturday_stay: {values: ["No", "Yes"]}
  competitor_fare: {range: [90, 700], skew: 1.5}
  load_factor: {range: [20, 98]}
  fare: {range: [99, 599], causes: {cabin: 0.4, days_to_departure: -0.3}}
  booked: {values: [0, 1], shares: [7, 3], causes: {fare: -0.6, competitor_fare: 0.4, loyalty_tier: 0.3, days_to_departure: -0.3}}
  ancillary_spend: {range: [0, 160], skew: 3, decimals: 2, causes: {booked: 1.5}}
software:
  ten_m: {range: [1, 84], skew: 1.4}
  arr_usd: {range: [600, 250000], skew: 3}
  n_lic: {range: [1, 500], skew: 3, causes: {arr_usd: 0.7}}
  pln_cd: {values: [Starter, Pro, Enterprise], shares: [4, 4, 2], causes: {arr_usd: 0.5}}
  geo: {values: [AMER, EMEA, APAC, LATAM], shares: [4, 3, 2, 1]}
  ind_vert: {values: [Retail, Healthcare, Finance, Education, Manufacturing, Media]}
  util_pct: {range: [0, 100]}
  nps_l: {range: [0, 10], skew: 0.7}
  tix_90: {range: [0, 20], skew: 2}
  sso_f: {values: [0, 1], shares: [3, 2]}
  ap_flg: {values: ["No", "Yes"]}
  rtn_ofr: {values: [none, webinar, discount, exec_call], shares: [4, 2, 2, 2], causes: {arr_usd: 0.3}}
  chrn: {values: [0, 1], shares: [3, 1], causes: {rtn_ofr: -0.3, util_pct: -0.5, tix_90: 0.3, ten_m: -0.3}}
  exp_rev: {range: [0, 9000], skew: 4, causes: {chrn: -0.8}}
grocer:
  signup_date: {dates: ["2023-01-01", "2026-12-31"]}
  age: {range: [18, 85]}
  gender: {values: [Female, Male]}
  region: {values: [North, South, East, West, Central]}
  household_size: {values: [1, 2, 3, 4, 5, 6], shares: [3, 4, 3, 3, 1, 1]}
  income: {range: [18000, 220000], skew: 1.8}
  avg_basket: {range: [10, 240], skew: 1.6, decimals: 2}
  months_since_order: {range: [0, 30], skew: 2, causes: {signup_date: -0.8}}
  top_category: {values: [Fresh Produce, Bakery, Frozen, Baby, Pet Care, Beer & Wine]}
  has_app: {values: [0, 1]}
  newsletter: {values: ["No", "Yes"]}
  promo: {values: [no_promo, free_delivery, coupon, double_points]}
  spend: {range: [0, 600], skew: 2, decimals: 2, causes: {promo: 0.25, avg_basket: 0.6, months_since_order: -0.4, has_app: 0.2}}
  unsubscribed: {values: [0, 1], shares: [15, 1], causes: {promo: 0.2}}
  orders: {range: [0, 8], skew: 2, causes: {spend: 1.5}}
charity:
  DonorAge: {range: [19, 92]}
  Occupation: {values: [student, teacher, nurse, engineer, self-employed, retired, unemployed], shares: [2, 2, 2, 2, 2, 4, 1]}
  MaritalStatus: {values: [single, married, divorced, widowed], shares: [3, 5, 2, 1]}
  Area: {values: [urban, suburban, rural]}
  Source: {values: [street, event, online, referral, tv]}
  Cause: {values: [animals, children, environment, disaster relief]}
  MonthsOnFile: {range: [1, 180], skew: 1.5}
  LifetimeGiving: {range: [5, 12000], skew: 3, causes: {MonthsOnFile: 0.5}}
  LastGift: {range: [5, 500], skew: 3}
  Homeowner: {values: ["No", "Yes"]}
  Volunteer: {values: [0, 1], shares: [4, 1]}
  Letters: {values: [0, 1, 2, 3, 4, 5, 6], shares: [3, 4, 4, 3, 2, 2, 2], causes: {LifetimeGiving: 0.3}}
  Donated: {values: ["No", "Yes"], shares: [4, 1], causes: {Letters: 0.3, LifetimeGiving: 0.4, Volunteer: 0.3, DonorAge: 0.2}}
  Complained: {values: [0, 1], shares: [12, 1], causes: {Letters: 0.5}}
hotel:
  booking_date: {dates: ["2025-01-01", "2026-12-31"]}
  guest_country: {values: [France, Germany, Spain, Italy, Portugal, UK, USA]}
  hotel_country: {values: [France, Spain, Italy, Portugal]}
  room_type: {values: [Standard, Deluxe, Family, Suite], shares: [5, 3, 2, 1]}
  booked_via: {values: [Direct, Booking.com, Expedia, Corporate], shares: [3, 4, 2, 1]}
  nights: {range: [1, 14], skew: 2}
  lead_time: {range: [0, 300], skew: 2}
  nightly_rate: {range: [60, 650], skew: 2, decimals: 2, causes: {room_type: 0.7}}
  guest_age: {range: [18, 84]}
  children: {values: [0, 1, 2, 3], shares: [6, 2, 2, 1]}
  repeat_guest: {values: [0, 1], shares: [3, 1]}
  refundable: {values: ["No", "Yes"]}
  perk: {values: [nothing, late_checkout, breakfast, spa_voucher], shares: [4, 2, 2, 2], causes: {nightly_rate: 0.2}}
  cancelled: {values: ["No", "Yes"], shares: [3, 1], causes: {perk: -0.3, lead_time: 0.4, refundable: 0.5, repeat_guest: -0.3}}
  bar_spend: {range: [0, 400], skew: 3, decimals: 2, causes: {cancelled: -1.5}}
  review_score: {range: [1, 10], skew: 0.5, causes: {perk: 0.3}}
insurer:
  DRV_AGE: {range: [18, 88]}
  POL_MTHS: {range: [6, 144], skew: 1.6}
  PREM_AMT: {range: [300, 3600], skew: 1.8}
  VEH_VAL: {range: [2000, 120000], skew: 2.2, causes: {PREM_AMT: 0.6}}
  VEH_TYP: {values: [Hatchback, Sedan, SUV, Pickup, Van], shares: [3, 3, 3, 2, 1]}
  CVG: {values: [Liability, Collision, Comprehensive]}
  ST: {values: [Texas, Ohio, Florida, New York, Arizona, Georgia]}
  CLM_CT: {values: [0, 1, 2, 3, 4], shares: [10, 4, 3, 2, 1]}
  RT_CHG: {range: [0, 30], decimals: 1}
  MP_IND: {values: [0, 1], shares: [2, 1]}
  TLM_IND: {values: ["No", "Yes"], shares: [2, 1]}
  DISC: {values: [0, 5, 10, 15, 20], shares: [3, 2, 2, 2, 2], causes: {RT_CHG: 0.3}}
  RNW: {values: [0, 1], shares: [1, 3], causes: {DISC: 0.35, RT_CHG: -0.5, MP_IND: 0.3, POL_MTHS: 0.3}}
  CLM_COST_NY: {range: [0, 9000], skew: 6, causes: {CLM_CT: 0.4}}
pharma:
  specialty: {values: [Cardiology, Dermatology, Oncology, Pediatrics, General Practice], shares: [2, 2, 1, 2, 4]}
  setting: {values: [hospital, private practice, community clinic]}
  territory: {values: [Northeast, Southeast, Midwest, Southwest, Pacific]}
  years_in_practice: {range: [1, 42]}
  patients_per_week: {range: [15, 220], skew: 1.3}
  account_months: {range: [0, 96], skew: 1.3}
  prior_sales: {range: [0, 150000], skew: 3}
  competitor_share: {range: [0, 100]}
  distance_miles: {range: [1, 160], skew: 2}
  key_opinion_leader: {values: [0, 1], shares: [5, 1]}
  accepts_samples: {values: ["No", "Yes"], shares: [1, 2]}
  visits: {values: [0, 1, 2, 3, 4, 5, 6, 7, 8], causes: {prior_sales: 0.3, distance_miles: -0.3}}
  prescriptions: {range: [0, 120], skew: 2, causes: {visits: 0.35, patients_per_week: 0.5, prior_sales: 0.4, competitor_share: -0.3}}
  opted_out: {values: [0, 1], shares: [12, 1], causes: {visits: 0.4}}
