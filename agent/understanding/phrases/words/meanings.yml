# Everyday meanings that serve any table. A group's name is one of its phrases; phrases match by stem.
synonyms:
  # People
  age: aged | old | older | oldest | young | younger | youngest | elderly | years old | senior
  gender: sex | gndr
  female: woman | lady | f | girl
  male: man | gentleman | m | boy
  married: spouse
  single: never married | bachelor | unpartnered
  divorced: divorcee | separated
  widowed: widow | widower
  marital: marriage | relationship status | civil status | marital status
  partner: spouse | couple | significant other | partnered
  children: kid | child | dependent | dependant | parent | family | mum | mom | dad | mother | father
  household: home | family | hh | live alone | living alone
  senior citizen: senior | elderly | pensioner | oap | older people | older customers
  homeowner: home owner | own home | own their home | own a home | own house | own their house | owner occupier | property owner
  own: owned | owner
  renter: rent | tenant
  hispanic: latino | latina
  black: african american
  smoker: smoke
  hypertension: high blood pressure | hypertensive
  diabetes: diabetic
  disability: disabled
  pregnant: expecting | pregnancy
  veteran: ex military | ex forces
  # Work and schooling
  job: occupation | profession | line of work | career | employment | work as | role
  retired: retiree | pensioner | retirement
  full time: fulltime | full timer
  part time: parttime | part timer
  learner: student | applicant | pupil
  student: pupil | undergrad | studying | uni student | college student
  unemployed: jobless | out of work | without a job | no job | not working
  employed: working | in work | employee
  self employed: freelancer | freelance | own boss | sole trader
  entrepreneur: business owner | founder
  management: manager | mgmt | executive | exec | managerial
  admin: administrator | administrative | administration | clerical | office worker | clerk
  technician: tech | technical
  blue collar: manual worker | manual labour | labourer | laborer | factory worker
  housemaid: maid | housekeeper | domestic worker | cleaner
  teacher: educator
  doctor: prescriber | hcp | physician | medic | md
  education: schooling | educated | qualification | edu | school | educ
  illiterate: cannot read | not read
  primary: elementary | basic
  high school: secondary | hs | secondary school
  university: uni | college | graduate | grad | degree | tertiary | bachelors | higher education
  postgraduate: postgrad | masters | phd | doctorate
  diploma: degree | graduate | finish high school | graduated
  dropout: drop out | high school dropout | school dropout | high school drop out | school leaver
  professional course: vocational | vocational training
  # Money
  income: earn | earnings | earner | making | salary | wage | make | rich | wealthy | wealthier | affluent | poor | paid | inc | sal | pay band
  spend: spender | expenditure | outlay | purchase value | spent | spending
  revenue: sales | turnover | rev | takings
  bill: charge | pay | fee | invoice | cost | payer
  price: fare | rate | cost | charge | pricing | expensive | cheap | cheaper
  balance: savings | funds | bal | in their account | in the bank
  discount: markdown | rebate | reduction | money off | price cut | off
  coupon: voucher | promo code | discount code
  promotion: promo | deal | offer | incentive
  gift: donation | give | donate | contribution | giving | giver | generous
  basket: cart | order value | order size | aov
  lifetime value: ltv | clv | cltv | valuable
  mortgage: housing loan | home loan | house loan | mortgaged
  loan: borrowing | borrower
  debt: owe | owing | outstanding | due
  default: defaulter | arrears | delinquent | defaulted | behind on payments
  credit card: card | cc
  bank transfer: wire | wire transfer | ach | direct debit
  check: cheque
  cash on delivery: cod
  pay as you go: payg | prepaid | prepay
  postpaid: post paid | pay monthly
  buy now pay later: bnpl
  point of sale: pos
  direct to consumer: d2c | dtc
  online travel agent: ota | online travel agency
  net promoter score: nps
  annual recurring revenue: arr
  monthly recurring revenue: mrr
  single sign on: sso
  click through rate: ctr
  debt to income: dti
  electronic: e | digital
  mailed: paper | postal | post | mail
  automatic: auto | autopay | auto pay | automatically | auto renew | autorenew | auto renewal | recurring
  manual: manually | by hand
  paperless: e billing | ebill | electronic bills | electronic billing | online billing | digital billing | e statement | online statement | digital statement
  paper bill: paper billing | paper statement | paper invoice
  payment: pay | paid | payer
  free: complimentary | gratis
  # Time
  monthly: a month | per month | / month | / mo | each month | every month | month to month | mtm | m2m
  annual: yearly | a year | per year | / year | per annum | 1 year | 12 month | annually
  2 year: 24 month | biennial | 2 yr
  weekly: a week | per week | each week
  daily: a day | per day
  year: y | yr
  tenure: >-
    with us | been a customer | been customers | as a customer | as a member | been a member | been members
    | customer for | member for | loyal | longtime | long time | long standing | tenured | on file
    | joined | signed up | account age | new | newer | old | stayed | been around | on the books
  recency: since | ago | recent | recently | lapsed | dormant | inactive | inactivity | idle | last seen | seen | silent | quiet | gone | away for
  join: sign up | signup | register | registration | enrol | enroll | onboard | acquired | start | created | opened
  new: newbie | newcomer | first timer | first time | new customer | brand new | just joined | recently joined | newly
  first time: first timer | brand new | newcomer
  existing: returning customer | returner | established | repeat | long standing | long time | longtime | old customer | veteran | bought before | ordered before | stayed before | previous customer | prior customer | past customer
    | returning | repeat buyer | repeat customer | repeat guest | regulars
  previous: prior | earlier | past | last | before | prev | last time | formerly
  former: ex | lapsed | previously | used to be
  lead time: in advance | advance | ahead | days out | weeks out | months out | last minute | notice | booking window
  weekend: weekender
  weekday: midweek | workday
  independent: indie | standalone
  chain: franchise | multiple
  late: overdue | past due | delinquent | behind
  duration: length | long  | longer | shorter
  birth: born | dob | birthday
  total: lifetime | overall | cumulative | altogether | all time | so far | tot
  average: avg | mean | typical | usual
  count: number of | num | n | cnt | how many | qty | quantity
  monday: mon
  tuesday: tue | tues
  wednesday: wed | weds
  thursday: thu | thur | thurs
  friday: fri
  saturday: sat
  sunday: sun
  day of week: weekday | dow
  january: jan
  february: feb
  march: mar
  april: apr
  may: mai
  june: jun
  july: jul
  august: aug
  september: sep | sept
  october: oct
  november: nov
  december: dec
  autumn: fall
  morning: am
  evening: night
  # Places
  region: area | territory | geography | geo | location | zone | part of the country | market
  country: nation | nationality
  urban: city | metro | town | metropolitan | inner city
  suburban: suburb | suburbia | suburbanite | burbs
  rural: countryside | village | country
  north: northern | northerner | n
  south: southern | southerner | s
  east: eastern | e
  west: western | w
  northeast: north east | northeastern | ne
  northwest: north west | northwestern | nw
  southeast: south east | southeastern | se
  southwest: south west | southwestern | sw
  midwest: midwestern | mid west
  central: centre | center
  domestic: national | home market
  international: overseas | abroad | foreign | intl
  united states: us | usa | america | american | the states | stateside
  united kingdom: uk | gb | britain | british | brit | briton | great britain
  germany: german | de | deu
  france: french | fr | fra
  spain: spanish | es | esp
  italy: italian | ita
  netherlands: dutch | nl | holland
  portugal: portuguese | pt
  england: english
  scotland: scottish | scots
  wales: welsh
  ireland: irish | ie
  sweden: swedish
  poland: polish | pl
  switzerland: swiss | ch
  canada: canadian | ca
  mexico: mexican | mx
  brazil: brazilian | br
  australia: australian | aussie | au
  india: indian
  china: chinese | cn
  japan: japanese | jp
  europe: european | eu | emea
  asia: asian | apac | asia pacific
  north america: na | north american | amer | americas
  latin america: latam | south america | latin american
  austria: austrian
  belgium: belgian
  denmark: danish | dk
  norway: norwegian
  finland: finnish | fi
  greece: greek | gr
  turkey: turkish | tr
  south korea: korea | korean | kr
  singapore: singaporean | sg
  new zealand: nz | kiwi
  south africa: za | south african
  united arab emirates: uae | emirates
  argentina: argentinian | argentine
  nigeria: nigerian | ng
  kenya: kenyan | ke
  africa: african
  california: ca | californian
  texas: tx | texan
  new york: ny | nyc | new yorker | jfk
  florida: fl
  alabama: al
  alaska: ak
  arizona: az
  arkansas: ar
  colorado: co
  connecticut: ct
  georgia: ga
  hawaii: hi
  idaho: id
  indiana: in
  iowa: ia
  kansas: ks
  kentucky: ky
  louisiana: la
  maine: me
  maryland: md
  massachusetts: ma
  michigan: mi
  minnesota: mn
  missouri: mo
  montana: mt
  nebraska: ne
  nevada: nv
  new jersey: nj
  new mexico: nm
  north carolina: nc
  ohio: oh
  oklahoma: ok
  oregon: or
  pennsylvania: pa
  south carolina: sc
  tennessee: tn
  utah: ut
  virginia: va
  wisconsin: wi
  illinois: il
  washington: wa
  los angeles: la | lax
  san francisco: sf | sfo
  boston: bos
  miami: mia
  seattle: sea
  atlanta: atl
  denver: den
  dallas: dfw
  london: lhr | ldn
  paris: cdg
  chicago: ord | chi
  origin: leaves from | leaving | depart | departure | departing | source | pickup | orig | out of | starting | outbound
  destination: goes to | going to | arrive | arrival | bound | dest | dropoff | heading | headed | landing | inbound | delivering to | delivered to | drop off
  distance: far | away | dist | close | closer | near
  round trip: return trip | return flight | return ticket | roundtrip
  one way: oneway | single trip
  # Channels and products
  mobile: cell | cellular | cellphone | cell phone | mobile phone | smartphone
  landline: telephone | fixed line | home phone | land line
  phone: telephone | tel
  call: phone | ring | dial | contact | attempt | phone call | reach
  web: online | website | internet | site | ecommerce
  store: shop | in store | branch | outlet | retail | in person | offline
  multichannel: multi channel | omnichannel | both channels | cross channel
  email: e mail | mail | mailing | mailer
  sms: text | text message | txt
  letter: mailing | direct mail | mailer | post
  push: notification | push notification
  app: application | mobile app
  desktop: pc | computer | laptop | mac | windows
  ios: iphone | apple
  tablet: ipad | tab
  social: social media
  referral: referred | word of mouth | refer a friend | recommended by a friend | through a friend | from a friend
  paid search: ppc | sem | adwords | google ads
  facebook: fb | meta
  instagram: insta | ig
  youtube: yt
  organic: seo
  advertising: ad | advert | advertised | featured | flyer
  channel: source
  fiber: fibre | fiber optic | fibre optic
  internet: broadband | connection
  tv: television
  movie: film
  support: helpdesk | help desk | customer service | customer care
  ticket: case | issue
  complaint: complain | complainer | grievance | complained | moan
  delivery: shipping | postage | deliver | shipped | shipment
  merchandise: product | goods | merch | item | stuff | gear | clothing | clothes | apparel
  menswear: mens merchandise | mens clothing
  womenswear: womens merchandise | womens clothing
  category: department | dept | aisle | cat
  car: auto | vehicle | motor | automobile
  electric: ev | evs | bev | battery electric
  petrol: gas | gasoline | unleaded
  used: second hand | secondhand | pre owned | preowned
  truck: pickup | lorry
  sedan: saloon
  motorcycle: motorbike
  bicycle: bike | cycle
  apartment: flat | condo
  dog: puppy | canine
  feline: cat | kitten
  vegetarian: veggie | veggies
  grocery: groceries | food shopping
  beverage: drink
  alcohol: booze | liquor
  footwear: shoes | sneakers
  beauty: cosmetics | makeup | make up
  electronics: gadgets
  furniture: furnishings
  fashion: apparel | clothing | clothes
  pharmacy: chemist | drugstore
  restaurant: eatery | dining
  hotel: accommodation | lodging
  event: trade show | expo | tradeshow
  webinar: online event
  demo: demonstration
  trial: free trial | trialist | triallist
  finance plan: financing | on finance
  insurance: insured | cover
  warranty: guarantee
  refund: money back | refunded
  newsletter: mailing list
  consent: opted in | permission
  verified: confirmed | validated
  vip: high roller
  pet: animal
  licence: license | seat
  plan: tier | package | subscription | edition | sub
  contract: agreement | term | commitment
  store brand: own brand | private label | house brand | own label
  # Behaviour
  purchase: buy | order | shop | transaction | buyer | txn | bought | purchased | ordered
  visit: session | trip | come in | footfall | attend | attendance | check in | came in
  login: log in | sign in | logon | log on | logged in | logged on
  booking: reservation | book | reserve
  churn: leave | cancel | attrition | quit | lapse | defect | retention | retain
  conversion: convert | sign up | subscribe | take up | uptake
  subscribe: subscriber | opt in | signed up
  unsubscribe: opt out | unsub
  member: membership | enrolled
  loyalty: rewards | frequent flyer
  usage: use | consumption | utilisation | utilization | activity | engagement | engaged
  active: engaged | live
  inactive: dormant | lapsed | idle
  score: rating | rated | grade | scored | stars | review score | star rating | marks
  satisfaction: csat | happy | satisfied | unhappy | dissatisfied
  completed: complete | finish | done
  abandoned: gave up | dropped off | bailed
  enabled: turned on | switched on | activated
  paying customer: payer | spender | paying user | paying player
  result: outcome
  success: successful | succeed | said yes | won | accepted
  failure: fail | unsuccessful | said no | lost | declined | refused | turned down | rejected
  nonexistent: never contacted | not contacted | no previous | no prior | never called | never been contacted
  unknown: missing | not known | blank | unspecified | undisclosed | unk | not know
  competitor: rival | competition | comp
  party: group | passenger | traveller | traveler | pax | solo | alone | on their own | people travelling
  employee: staff | headcount
  size: sized | big | large | small
  band: bracket | bucket | range | segment | tier | group
  # Kinds and grades
  industry: sector | vertical
  healthcare: medical | health care | hospital
  finance: financial | banking | fintech | financial services
  technology: tech | software | it sector | saas
  manufacturing: manufacturer
  government: public sector | gov | govt
  enterprise: ent | large business | large companies | big companies
  small business: smb | sme | small biz | small companies
  business: corporate | biz | for work | b2b | commercial
  consumer: b2c | personal
  leisure: holidaymaker | holiday | vacation | tourist
  economy: coach
  professional: pro
  basic: starter | entry level
  standard: std | regular
  premium: prem
  beginner: novice | entry
  intermediate: mid level
  advanced: expert
  junior: jr
  senior level: sr | senior
  cold: cool
  warm: lukewarm
  hot: very warm
  poor: bad
  fair: okay
  good: decent
  very good: great
  excellent: outstanding
  bronze: brz
  silver: slv
  gold: gld
  platinum: plat
  diamond: dia
  none: no tier | no status
  low: lo
  medium: mid | med | moderate | middle
  high: hi
  small: sm
  large: lg | big

# A yes/no column about one of these is “no” for the other.
opposites:
  female: male
  partner: single
  married: single
  diploma: dropout
  homeowner: renter
  new: existing
  weekend: weekday
  chain: independent
  automatic: manual

  full time: part time

  employed: unemployed
  active: inactive
  domestic: international
  round trip: one way
  paperless: paper bill
  urban: rural

# A broader phrase takes in every value that is one of its groups.
families:
  homeowner | home owner: own
  north: northeast | northwest
  south: southeast | southwest
  east: northeast | southeast
  west: northwest | southwest
  weekend: saturday | sunday
  weekdays | workday | during the week: monday | tuesday | wednesday | thursday | friday
  midweek: tuesday | wednesday | thursday
  spring: march | april | may
  summer: june | july | august
  autumn | fall: september | october | november
  winter: december | january | february
  q1 | first quarter: january | february | march
  q2 | second quarter: april | may | june
  q3 | third quarter: july | august | september
  q4 | fourth quarter: october | november | december

# Groups in rising order, for “gold or better” and “March to June”.
scales:
  - january | february | march | april | may | june | july | august | september | october | november | december
  - monday | tuesday | wednesday | thursday | friday | saturday | sunday
  - none | basic | bronze | silver | gold | platinum | diamond
  - low | medium | high
  - small | medium | large
  - beginner | intermediate | advanced
  - junior | medium | senior level
  - cold | warm | hot
  - poor | fair | good | very good | excellent
  - free | basic | standard | professional | premium | business | enterprise
  - illiterate | primary | high school | professional course | university | postgraduate

# A number whose name holds one of these is money, unless it says that it counts them.
money: >-
  spend revenue price cost charge bill income salary wage earnings fee fare balance premium payment owed debt
  rent basket gift donation deposit sales turnover margin profit ltv clv aov arr mrr arpu

# These groups hint at a quantity. They never name a value or a yes/no column.
measures: call | age | income | tenure | recency | duration | size | distance | lead time | count | total | average
