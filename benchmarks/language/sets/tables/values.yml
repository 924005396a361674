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
agri:
  crop_now: {values: [corn, soybeans, wheat, cotton, sorghum]}
  crop_prev: {values: [corn, soybeans, wheat, cotton, sorghum]}
  acres: {range: [40, 15000], decimals: 1}
  ST: {values: [Iowa, Illinois, Kansas, Nebraska, Texas]}
  irrig: {values: [Y, N]}
  coop_mbr: {values: ['Yes', 'No']}
  op_age: {range: [22, 88]}
  cust_mo: {range: [0, 300]}
  LY Spend: {range: [0, 600000], decimals: 1}
  sow: {range: [0, 100]}
  land: {values: [owned, leased, mixed]}
  trial_plot: {values: ['Yes', 'No']}
  order_usd: {range: [0, 700000], decimals: 1}
autoins:
  CoverType: {values: [TPO, TPFT, Comprehensive]}
  drv_age: {range: [18, 90]}
  veh_age: {range: [0, 25]}
  NCD: {range: [0, 15]}
  Annual Premium: {range: [250, 4800], decimals: 1}
  clm_3y: {range: [0, 5]}
  channel: {values: [aggregator, broker, direct.web, direct.phone]}
  fuel: {values: [Petrol, Diesel, Hybrid, EV]}
  tlm: {values: ['0', '1']}
  pay_freq: {values: [monthly, annual]}
  miles: {range: [1000, 40000], decimals: 1}
  disc_pct: {range: [0, 25]}
  renewed: {values: ['Yes', 'No']}
charity_2:
  DonorType: {values: [One-off, Regular, Lapsed, Major]}
  age_band: {values: [18-34, 35-49, 50-64, 65+]}
  rec_m: {range: [0, 72]}
  LTG: {range: [5, 250000], decimals: 1}
  n_gifts: {range: [1, 80]}
  region: {values: [NE, SE, MW, SW, West]}
  volunteer: {values: ['True', 'False']}
  acq_src: {values: [door.to.door, event, online, mail, unknown]}
  evt_att: {values: ['0', '1']}
  first_gift: {dates: ['2010-01-01', '2026-10-31']}
  Appeal: {values: [none, email, letter, phone call, gift pack]}
  gift_amt: {range: [0, 5000], decimals: 1}
collect:
  product: {values: [auto, personal, credit_card, store_card]}
  DPD: {range: [1, 120]}
  bal: {range: [50, 150000], decimals: 1}
  FICO: {range: [450, 820]}
  emp_status: {values: [full.time, part.time, self.employed, unemployed, retired]}
  housing: {values: [OWN, RENT, MORTGAGE]}
  mob: {range: [1, 144]}
  autopay: {values: ['Yes', 'No']}
  dti: {range: [0, 70]}
  BorrowerAge: {range: [19, 88]}
  inc: {range: [8000, 260000], decimals: 1}
  n_reminders: {range: [0, 8]}
  charged_off: {values: ['0', '1']}
delivery:
  os: {values: [iOS, Android]}
  city: {values: [NYC, LA, Chicago, Houston, Miami]}
  fav_cuisine: {values: [pizza, sushi, burgers, indian, mexican, thai]}
  wks_idle: {range: [4, 52]}
  ord_ct: {range: [1, 400]}
  AOV: {range: [8, 120], decimals: 2}
  plus_mbr: {values: ['true', 'false']}
  lastRating: {range: [1, 5]}
  refunded: {values: ['0', '1']}
  signup_dt: {dates: ['2020-01-01', '2026-10-01']}
  pushes: {range: [0, 7]}
  reordered: {values: ['0', '1']}
dental:
  appt_type: {values: [checkup, hygiene, filling, root.canal, ortho]}
  PatientAge: {range: [3, 95]}
  payer: {values: [PPO, HMO, Medicaid, self.pay]}
  dow: {values: [Mon, Tue, Wed, Thu, Fri, Sat]}
  slot: {values: [AM, PM, Evening]}
  prev_dna: {range: [0, 8]}
  wait_d: {range: [0, 180]}
  new_pt: {values: [Y, N]}
  copay: {range: [0, 1800]}
  drive_min: {range: [2, 120]}
  appt_date: {dates: ['2026-01-02', '2026-12-30']}
  ReminderMode: {values: [none, SMS, robocall, live call, postcard]}
  no_show: {values: ['0', '1']}
energy:
  FuelType: {values: [elec only, gas only, dual fuel]}
  kwh_yr: {range: [500, 14000], decimals: 1}
  prop: {values: [flat, terraced, semi.detached, detached, bungalow]}
  SMETS: {values: [Y, N]}
  pay_method: {values: [DD, prepay, on receipt]}
  tenure: {range: [12, 240]}
  Monthly Bill: {range: [25, 520]}
  solar: {values: ['0', '1']}
  cmplts: {range: [0, 6]}
  EPC: {values: [A, B, C, D, E, F, unknown]}
  fix_end: {dates: ['2026-01-01', '2026-12-31']}
  offer: {values: [none, bill credit, price freeze, smart thermostat]}
  switched_away: {values: ['Yes', 'No']}
grocery:
  hh_size: {range: [1, 8]}
  IncomeBand: {values: [1) Under $35K, 2) $35K - $75K, 3) $75K - $125K, 4) Over $125K]}
  store_fmt: {values: [Express, Superstore, Online]}
  top_dept: {values: [Produce, Bakery, Meat, Frozen, Baby, Pet]}
  last_dept: {values: [Produce, Bakery, Meat, Frozen, Baby, Pet]}
  avg_bskt: {range: [5, 320], decimals: 2}
  dsl: {range: [0, 180]}
  app_user: {values: ['1', '0']}
  pl_share: {range: [0, 100]}
  dist_mi: {range: [0.1, 30], decimals: 2}
  CouponType: {values: [no coupon, $5 off, BOGO, double points, free delivery]}
  spend_4wk: {range: [0, 1400]}
gym:
  plan_tier: {values: [Off-Peak, Standard, Premium, Student]}
  age: {range: [16, 80]}
  mbr_mths: {range: [0, 96]}
  MonthlyFee: {range: [15, 140], decimals: 2}
  home_club: {values: [Downtown, Riverside, Northgate, Airport]}
  most_used_club: {values: [Downtown, Riverside, Northgate, Airport]}
  pt_flg: {values: [Y, N]}
  vpw: {range: [0, 7]}
  gender: {values: [F, M, U]}
  join_date: {dates: ['2019-01-01', '2026-12-20']}
  checkins: {range: [0, 5]}
  cancelled: {values: ['0', '1']}
hotel_2:
  Room Type: {values: [STD, DLX, FAM, STE]}
  mkt_seg: {values: [Corporate, Leisure, Group, OTA]}
  LOS: {range: [1, 21]}
  lead_d: {range: [0, 365]}
  ADR: {range: [55, 780], decimals: 2}
  tier: {values: [none, Silver, Gold, Platinum]}
  guest_country: {values: [France, Spain, Germany, Italy, UK]}
  hotel_country: {values: [France, Spain, Italy]}
  kids: {range: [0, 4]}
  bfast: {values: [Y, N]}
  arrival: {dates: ['2026-01-01', '2026-12-31']}
  upg_price: {range: [10, 120]}
  extra_rev: {range: [0, 900]}
news:
  device: {values: [mobile, desktop, tablet]}
  top_section: {values: [Politics, Sport, Business, Culture, Puzzles]}
  ref: {values: [search, social, direct, newsletter]}
  arts_30d: {range: [0, 200]}
  reg_months: {range: [0, 84]}
  Geo: {values: [UK, US, Canada, Australia, other]}
  adblk: {values: ['0', '1']}
  ex_sub: {values: ['Yes', 'No']}
  Reader Age: {range: [18, 90]}
  scroll: {range: [5, 100]}
  last_seen: {dates: ['2026-06-01', '2027-01-03']}
  intro_price: {range: [1, 15]}
  subscribed: {values: ['0', '1']}
pharma_2:
  SPEC: {values: [GP, CARD, ENDO, NEPH, IM]}
  setting: {values: [solo, group practice, hospital, academic]}
  yrs_prac: {range: [1, 45]}
  pt_vol: {range: [40, 900]}
  decile: {range: [1, 10]}
  KOL: {values: [Y, N]}
  Territory: {values: [North, South, East, West, Central]}
  mcare_pct: {range: [0, 95]}
  samples_ok: {values: ['Yes', 'No']}
  urbanicity: {values: [urban, suburban, rural]}
  rep_visits: {range: [0, 12]}
  rx_value: {range: [0, 90000], decimals: 1}
saas:
  Industry: {values: [Fintech, Healthcare, Retail, Education, Manufacturing, Gov]}
  emp_ct: {range: [1, 20000], decimals: 1}
  Region__c: {values: [AMER, EMEA, APAC, LATAM]}
  LeadSource: {values: [paid_search, organic, referral, webinar, outbound]}
  seats_req: {range: [1, 500]}
  est_acv: {range: [500, 400000], decimals: 1}
  sso: {values: ['True', 'False']}
  lscore: {range: [0, 100]}
  trial_start: {dates: ['2025-07-01', '2026-12-15']}
  competitor: {values: ['Yes', 'No']}
  demo_given: {values: ['0', '1']}
  converted: {values: ['0', '1']}
uni:
  HS_GPA: {range: [2, 4], decimals: 2}
  SAT: {range: [900, 1600]}
  residency: {values: [in.state, out.of.state, international]}
  major_1: {values: [Business, Engineering, Nursing, Arts, Biology]}
  major_2: {values: [Business, Engineering, Nursing, Arts, Biology]}
  FirstGen: {values: [Y, N]}
  fam_inc: {range: [0, 450000], decimals: 1}
  toured: {values: ['0', '1']}
  app_round: {values: [ED, EA, RD]}
  athlete: {values: ['True', 'False']}
  dist: {range: [1, 6000], decimals: 1}
  schol_amt: {range: [0, 25000], decimals: 1}
  enrolled: {values: ['0', '1']}
catalog:
  Age: {values: [Young, Middle, Old]}
  Gender: {values: [Female, Male]}
  OwnHome: {values: [Own, Rent]}
  Married: {values: [Married, Single]}
  Location: {values: [Close, Far]}
  Salary: {range: [10100, 168800], decimals: 1}
  Children: {range: [0, 3]}
  History: {values: [Low, Medium, High, NA]}
  mos_last: {range: [0, 60]}
  PLCC: {values: [Y, N]}
  Catalogs: {range: [0, 24]}
  AmountSpent: {range: [0, 6217], decimals: 1}
census:
  age: {range: [17, 90]}
  workclass: {values: [Private, Self-emp, Federal-gov, State-gov, Local-gov, '?']}
  education: {values: [11th, HS-grad, Some-college, Assoc-voc, Bachelors, Masters, Doctorate]}
  marital-status: {values: [Never-married, Married-civ-spouse, Divorced, Separated, Widowed]}
  occupation: {values: [Sales, Exec-managerial, Craft-repair, Adm-clerical, Tech-support, Farming-fishing, Transport-moving]}
  sex: {values: [Female, Male]}
  capital-gain: {range: [0, 99999], decimals: 1}
  hours-per-week: {range: [1, 99]}
  native-country: {values: [United-States, Mexico, Philippines, Germany, India, Canada]}
  fnlwgt: {range: [12285, 1484705], decimals: 1}
  outreach: {values: [none, letter, phone, home visit]}
  opened_acct: {values: ['0', '1']}
coupons:
  AGE_DESC: {values: [19-24, 25-34, 35-44, 45-54, 55-64, 65+]}
  MARITAL_STATUS_CODE: {values: [A, B, U]}
  INCOME_DESC: {values: [Under 25K, 25-49K, 50-99K, 100K+]}
  HOMEOWNER_DESC: {values: [Homeowner, Renter, Unknown]}
  HH_SIZE: {range: [1, 6]}
  KIDS: {values: [Y, N]}
  top_dept: {values: [GROCERY, PRODUCE, MEAT, DELI, DRUG GM]}
  trips_q: {range: [0, 90]}
  pl_share: {range: [0, 100]}
  Fuel Card: {values: ['Yes', 'No']}
  redeemed: {range: [0, 20]}
  COUPONS_SENT: {range: [0, 20]}
  SALES_VALUE: {range: [0, 4200], decimals: 1}
crosssell:
  Gender: {values: [Male, Female]}
  Age: {range: [20, 85]}
  Driving_License: {values: ['0', '1']}
  Region_Code: {values: [R08, R15, R28, R41, R46]}
  Previously_Insured: {values: ['0', '1']}
  Vehicle_Age: {values: [< 1 Year, 1-2 Year, '> 2 Years']}
  Vehicle_Damage: {values: ['Yes', 'No']}
  Annual_Premium: {range: [2630, 540165], decimals: 1}
  Policy_Sales_Channel: {values: [agent, branch, web, bancassur]}
  Vintage: {range: [10, 299]}
  n_calls: {range: [0, 6]}
  Response: {values: ['0', '1']}
donors:
  STATE: {values: [CA, FL, TX, IL, MI, NC]}
  URBANICITY: {values: [Urban, City, Suburb, Town, Rural]}
  AGE: {range: [21, 98]}
  HOMEOWNR: {values: [Y, N]}
  inc_band: {values: [1) under $25k, 2) $25k - $50k, 3) $50k - $100k, 4) $100k +]}
  NGIFTALL: {range: [1, 120]}
  LASTGIFT: {range: [1, 1000]}
  AVGGIFT: {range: [1, 500]}
  LASTDATE: {dates: ['2024-01-01', '2026-06-30']}
  VETERAN: {values: ['0', '1']}
  PREMIUM: {values: [plain letter, labels, cards, calendar]}
  LAPSED: {values: ['0', '1']}
jobtrain:
  age: {range: [16, 55]}
  educ: {range: [0, 18]}
  race: {values: [black, hispan, white]}
  married: {values: ['0', '1']}
  nodegree: {values: ['0', '1']}
  re74: {range: [0, 35040], decimals: 1}
  re75: {range: [0, 25142], decimals: 1}
  u75: {values: ['0', '1']}
  site: {values: [Atlanta, Chicago, Newark, Oakland, Phila]}
  referral: {values: [walk-in, welfare.office, probation, unknown]}
  treat: {values: ['0', '1']}
  re78: {range: [0, 60308], decimals: 1}
juice:
  brand: {values: [tropicana, minute.maid, dominicks]}
  week_start: {dates: ['2024-09-02', '2026-12-21']}
  feat: {values: ['0', '1']}
  disp: {values: ['0', '1']}
  ZONE: {values: [urban, suburb, rural]}
  AGE60: {range: [5, 31]}
  INCOME: {range: [19000, 95000], decimals: 1}
  SSTRDIST: {range: [0.1, 18], decimals: 2}
  oz: {range: [32, 128]}
  holiday: {values: [none, Easter, July4, Thanksgiving, Xmas]}
  price: {range: [0.99, 4.49], decimals: 2}
  profit: {range: [0, 9000], decimals: 1}
personality:
  Year_Birth: {range: [1940, 2004]}
  Education: {values: [Basic, 2n Cycle, Graduation, Master, PhD]}
  Marital_Status: {values: [Single, Together, Married, Divorced, Widow, YOLO]}
  Income: {range: [1730, 666666], decimals: 1}
  Kidhome: {range: [0, 2]}
  Teenhome: {range: [0, 2]}
  Dt_Customer: {dates: ['2023-07-30', '2026-06-29']}
  Recency: {range: [0, 99]}
  MntWines: {range: [0, 1493]}
  NumWebVisitsMonth: {range: [0, 20]}
  Complain: {values: ['0', '1']}
  Offer: {values: [none, voucher, free delivery, tasting box]}
  Response: {values: ['0', '1']}
starbucks:
  gender: {values: [F, M, O, unknown]}
  age: {range: [18, 101]}
  income: {range: [30000, 120000], decimals: 1}
  became_member_on: {dates: ['2021-07-29', '2026-11-26']}
  Tier: {values: [Green, Gold, Reserve]}
  fav_drink: {values: [latte, espresso, cold_brew, tea, frappe]}
  last_drink: {values: [latte, espresso, cold_brew, tea, frappe]}
  OS: {values: [iOS, Android]}
  push_ok: {values: ['True', 'False']}
  stars_bal: {range: [0, 900]}
  visits_pm: {range: [0, 40]}
  offer_type: {values: [no_offer, bogo, discount, informational]}
  spend_30d: {range: [0, 420]}
streaming:
  AccountAge: {range: [1, 119]}
  SubscriptionType: {values: [Basic, Standard, Premium]}
  PaymentMethod: {values: [Credit card, Bank transfer, Electronic check, Mailed check]}
  MonthlyCharges: {range: [4.99, 39.99], decimals: 2}
  SportsPack: {values: ['Yes', 'No', Not available]}
  KidsPack: {values: ['Yes', 'No', Not available]}
  DeviceRegistered: {values: [TV, Mobile, Tablet, Computer]}
  ViewHrsWk: {range: [0, 40], decimals: 2}
  tix: {range: [0, 9]}
  PaperlessBilling: {values: ['Yes', 'No']}
  disc_pct: {range: [0, 40]}
  Cancelled: {values: ['0', '1']}
broadband:
  PlanCode: {values: [ADSL, FTTC-80, FTTP-300, FTTP-900]}
  TenureMths: {range: [6, 200]}
  MRC: {range: [22, 140]}
  TV Addon: {values: ['Yes', 'No', No set-top box]}
  pay_mthd: {values: [direct.debit, credit.card, invoice]}
  area: {values: [urban, suburban, rural]}
  flt_90: {range: [0, 12]}
  usage_gb: {range: [5, 4000], decimals: 1}
  altnet: {values: ['0', '1']}
  AcctHolderAge: {range: [18, 92]}
  paperless: {values: ['Yes', 'No']}
  ctr_end: {dates: ['2026-01-01', '2026-12-31']}
  disc_pct: {range: [0, 40]}
  Churned: {values: ['Yes', 'No']}
collections:
  prod_type: {values: [AUTO, CARD, PERSONAL, STUDENT]}
  DPD: {range: [1, 120]}
  bal_amt: {range: [150, 160000], decimals: 1}
  FICO: {range: [420, 820]}
  borrower_age: {range: [19, 84]}
  EmpStatus: {values: [full.time, part.time, self-employed, unemployed, retired, unknown]}
  housing: {values: [OWN, RENT, MORTGAGE, FAMILY]}
  MOB: {range: [1, 144]}
  apr_pct: {range: [3, 32], decimals: 2}
  bptp: {values: [Y, N]}
  Has Cosigner: {values: ['Yes', 'No']}
  last_pay_dt: {dates: ['2026-01-02', '2026-11-30']}
  n_dials: {range: [0, 10]}
  chg_off: {values: ['0', '1']}
dental_2:
  pt_age: {range: [5, 94]}
  Funding: {values: [NHS, Private, Plan]}
  appt_type: {values: [exam, hygiene, filling, root.canal, ortho]}
  HomeSite: {values: [Leeds, York, Hull, Selby]}
  ApptSite: {values: [Leeds, York, Hull, Selby]}
  lead_d: {range: [0, 210]}
  prv_dna: {range: [0, 8]}
  reg_months: {range: [0, 360]}
  Slot: {values: [AM, PM, EVE]}
  anx: {values: [Y, N]}
  Balance Due: {range: [0, 2500], decimals: 1}
  appt_dt: {dates: ['2026-01-05', '2026-12-22']}
  rem_call: {values: ['Yes', 'No']}
  FTA: {values: ['0', '1']}
freight:
  Mode: {values: [FTL, LTL, REEFER, FLATBED, INTERMODAL]}
  orig_rgn: {values: [Northeast, Southeast, Midwest, Southwest, West]}
  dest_rgn: {values: [Northeast, Southeast, Midwest, Southwest, West]}
  vertical: {values: [food.bev, retail, building.mat, chemicals, auto.parts]}
  AnnRev: {range: [2000, 2500000], decimals: 1}
  avg_ld: {range: [250, 7000], decimals: 1}
  idle_m: {range: [3, 48]}
  OTD: {range: [55, 100]}
  clm_flg: {values: ['0', '1']}
  EDI Connected: {values: ['True', 'False']}
  terms: {values: [PREPAID, NET30, NET60]}
  first_ld: {dates: ['2015-01-01', '2025-12-31']}
  Outreach: {values: [none, email, rep call, rate lock, site visit]}
  rebooked_60: {values: ['0', '1']}
museum:
  Level: {values: [Non-member, Individual, Family, Patron]}
  donor_age: {range: [20, 97]}
  yrs_on_file: {range: [0, 45]}
  rcny: {range: [1, 96]}
  HPC: {range: [5, 250000], decimals: 1}
  HH Income: {values: ['A: <50k', 'B: 50-100k', 'C: 100-200k', 'D: 200k+', unknown]}
  interest: {values: [modern, old.masters, photography, asian.art, textiles]}
  acq_src: {values: [gala, web, front.desk, list.rental]}
  vol: {values: [Y, N]}
  local: {values: ['0', '1']}
  open_rt: {range: [0, 100]}
  LastVisit: {dates: ['2023-01-01', '2026-10-31']}
  LettersSent: {range: [0, 6]}
  gift_amt: {range: [0, 50000], decimals: 1}
parking:
  Garage: {values: [Harbour, Station Rd, Market Sq, Airport, Hospital]}
  veh_cls: {values: [compact, sedan, SUV, van, motorbike]}
  is_ev: {values: ['True', 'False']}
  Payer: {values: [self, employer, split]}
  held_m: {range: [1, 132]}
  dist_km: {range: [0.5, 80], decimals: 2}
  ent_pm: {range: [0, 60]}
  rsv: {values: ['0', '1']}
  PCN_ct: {range: [0, 9]}
  Holder Age: {range: [18, 82]}
  expiry: {dates: ['2026-01-31', '2026-12-31']}
  QuotedRate: {range: [60, 220]}
  Renewed: {values: ['Yes', 'No']}
payroll:
  Sector: {values: [restaurants, construction, healthcare, prof.services, nonprofit]}
  ee_cnt: {range: [1, 450]}
  biz_age_m: {range: [0, 480]}
  PrevSystem: {values: [ADP, Gusto, QuickBooks, spreadsheet, none]}
  AcctgSystem: {values: [QuickBooks, Xero, Sage, spreadsheet, none]}
  Pay Freq: {values: [WKLY, BIWKLY, MTHLY]}
  gross_pr: {range: [20000, 18000000], decimals: 1}
  ctr_pct: {range: [0, 100]}
  multi_st: {values: ['True', 'False']}
  cpa_ref: {values: ['0', '1']}
  TrialStart: {dates: ['2025-01-02', '2025-12-30']}
  onb_track: {values: [self.serve, webinar, '1:1 demo', white.glove]}
  tix_90: {range: [0, 25]}
  ARR_y1: {range: [0, 60000], decimals: 1}
seeds:
  main_crop: {values: [CORN, SOY, WHEAT, SORGHUM, COTTON]}
  prev_crop: {values: [CORN, SOY, WHEAT, SORGHUM, COTTON]}
  Acres: {range: [40, 12000], decimals: 1}
  irr: {values: ['0', '1']}
  State: {values: [IA, NE, KS, MO, OK]}
  op_age: {range: [22, 88]}
  cust_mo: {range: [1, 300]}
  Rev Band: {values: [1) Under $250k, 2) $250k - $1M, 3) Over $1M]}
  SOW_pct: {range: [0, 100]}
  coop_mbr: {values: [Y, N]}
  till: {values: [no.till, strip.till, conventional]}
  agro_visits: {range: [0, 8]}
  OrderUSD: {range: [0, 600000], decimals: 1}
solar:
  LeadSrc: {values: [door.knock, referral, paid.search, home.show, radio]}
  roof: {values: [ASPH, TILE, METAL, FLAT]}
  sys_kw: {range: [3, 20], decimals: 2}
  util_bill: {range: [60, 700]}
  Home Value: {range: [90000, 1800000], decimals: 1}
  fin_type: {values: [cash, loan, lease]}
  shd: {range: [0, 70]}
  res_mos: {range: [1, 480]}
  HOA: {values: ['Yes', 'No']}
  ev_own: {values: ['0', '1']}
  Market: {values: [Phoenix, Tucson, Las Vegas, Albuquerque]}
  cr_tier: {values: [prime, near.prime, subprime]}
  quote_dt: {dates: ['2026-01-02', '2026-11-30']}
  rebate_usd: {range: [0, 3000], decimals: 1}
  Signed: {values: [Y, N]}
vineyard:
  ClubTier: {values: [Taster, Cellar, Reserve, Founders]}
  mbr_mos: {range: [0, 180]}
  Age: {range: [21, 90]}
  ship_st: {values: [CA, OR, WA, TX, NY, FL, CO]}
  bill_st: {values: [CA, OR, WA, TX, NY, FL, CO]}
  fav_varietal: {values: [pinot.noir, cab.sauv, chardonnay, zinfandel, unknown]}
  LTV: {range: [0, 140000], decimals: 1}
  tr_vis: {range: [0, 20]}
  Auto Ship: {values: ['Yes', 'No']}
  skp_flg: {values: ['0', '1']}
  last_order_dt: {dates: ['2025-01-05', '2026-09-30']}
  perk_cd: {values: [none, free shipping, 15% off, bonus bottle, private tasting]}
  release_spend: {range: [0, 4200], decimals: 1}
