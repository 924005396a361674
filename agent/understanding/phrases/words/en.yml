# `grammar` holds phrases as they are spelt, apart by " | "; the longest match wins.
# `classes` holds single words, matched by stem.
grammar:
  ">": >-
    > | over | above | more than | greater than | higher than | larger than | bigger than | longer than
    | older than | later than | after | exceeding | exceeds | exceed | in excess of | beyond | north of
    | gt | more then | greater then | older then | further than | farther than | heavier than | topping
    | post | more recent than | topped | warmer than | hotter than | faster than | dearer than | pricier than
    | more expensive than | better than | taller than | wider than | busier than | just over | well over
  "<": >-
    < | under | below | less than | fewer than | lower than | smaller than | shorter than | younger than
    | earlier than | before | prior to | south of | sub | lt | less then | younger then | cheaper than
    | predates | predating | colder than | cooler than | slower than | worse than | nearer than
    | not yet | yet to turn | yet to reach | not reached | just under | well under | beneath | closer than | lighter than | pre | shy of | short of
  ">=": >-
    >= | => | ≥ | at least | atleast | no less than | not less than | no fewer than | minimum | min | minimum of
    | since | starting | starting from | starting at | on or after | in or after | at or above | at or over
    | upwards of | greater than or equal to | more than or equal to | no younger than | no lower than
    | no earlier than | equal to or greater than | equal to or more than | gte | turned
  "<=": >-
    <= | =< | ≤ | at most | no more than | not more than | up to | upto | w/in | no bigger than | no further than | maximum | max | maximum of | within
    | until | till | through | thru | on or before | in or before | at or below | at or under | no older than
    | less than or equal to | no later than | no higher than | no greater than | no longer than
    | up to and including | equal to or less than | lte | capped at | up until | their first
    | before the end of | by the end of | until the end of | to the end of
  passing: past | tops | top | beat | beats
  at_most: at most | at the most | max | maximum | at the oldest | at the latest
  at_least: at least | minimum | at the youngest | at the earliest
  newer: newer than
  first: their first
  or_more: >-
    + | plus | or more | or over | or above | or higher | or older | or greater | or longer | or later
    | or better | or larger | or bigger | or after | and over | and above | and up | and older | and higher
    | and later | and after | and beyond | and upwards | and more | upwards | onwards | onward | or up
    | and bigger | and longer | and overs | or faster | or warmer | and hotter | or heavier | or dearer
    | & over | & up | & above | or further | or newer
  or_less: >-
    or less | or fewer | or under | or below | or lower | or younger | or shorter | or earlier | or worse
    | or smaller | or before | and under | and below | and younger | and lower | and earlier | and before
    | and less | & under | & below | tops | and unders | or slower | or colder | or closer | or lighter | and smaller | or cheaper | or sooner
  between: between | btw | btwn | ranging from
  to: to | through | thru | until | till | up to | -> | → | into | towards
  from: from | out of | ex
  in: in | within | during | inside
  of: of
  per: per | / | each
  about: about | around | roughly | approximately | approx | exactly | just | precisely | only
  age_of: age | ages | aged
  their: their | his | her
  equal: "= | == | : | equals | equal to | equal | set to"
  last: last | past | previous | prior | trailing | preceding
  this: this | current
  ago: ago | back
  yesterday: yesterday
  year_to_date: ytd | year to date | so far this year
  ordinal: st | nd | rd | th

  not: >-
    not | no | non | without | w/o | never | neither | nor | != | <> | ≠ | dont | doesnt | didnt | isnt
    | arent | havent | hasnt | wasnt | werent | cannot | lacking | lack | lacks | outside | outside of | sans
    | no longer | yet to | skipped | opted out of
  except: >-
    except | except for | excluding | exclude | excludes | excl | other than | apart from | aside from | besides
    | everyone but | everybody but | anyone but | all but | anything but | everything but
    | anywhere but | everywhere but | leave out | leaving out | filter out | filtering out | take out
    | taking out | strip out | cut out | omit | omitting | barring | bar the
    | get rid of | not including | not counting | not include
    | not count | disregard | screen out | throw out | knock out
  cut: ignore | ignoring | skip | skipping | drop | dropping | remove | removing | minus | hide | cut | bar
  left_out: excluded | removed | left out | out of it | aside | omitted | filtered out | taken out | out of this
  and: and | & | + | as well as | plus | along with
  or: or | / | nor | and/or
  but: but | however | while | whereas | then | instead | so | because
  comma: ","
  stop: ". | ? | ! | ;"
  contrast: >-
    vs | versus | v | against | compared to | compared with | relative to | than | compare to | compare with
    | beat | outperform | differ from | different from | differently from | as opposed to
  comparing: >-
    compare | comparing | comparison | difference between | differ between | differences between | vary between | varies between
    | contrast
  differing: differently | differ | the same | alike | equally
  only: only | just | solely | exclusively | limit to | restrict to | filter to | focus on | narrow to | keep
  for: for | among | amongst
  we: we
  temporal: before | after | until | till
  it: it | this | there
  instead: rather than | instead of | in place of
  onset: start of | beginning of
  top: top | highest | upper
  bottom: bottom | lowest
  variant: campaign | version | variant | creative | arm | 1
  who: who | whose | that | where | when
  count: many
  on: on | in
  same_day: same day | the same day
  spring: spring
  summer: summer
  autumn: autumn | the fall
  winter: winter
  gloss: i mean | say | e g | eg | ie | i e | meaning | that is | aka | namely | as in
  nth_1: first
  nth_2: second
  nth_3: third
  nth_4: fourth
  nth_5: fifth
  adding: too | also | as well | add | add in | include | including | plus | throw in
  correcting: make that | make it | i meant | change that to | change it to
  opener: for | among | amongst | with | w | w/ | w/o | without | having
  relative: who | whose | that | which | where | when | if | whom
  have: with | w | w/ | has | have | had | having | got | holding | hold | holds | owning
  be: is | are | was | were | be | been | being | am | do | does | did | doing | done
  # Phrases that no rule reads, but that say nothing about a table.
  everyday: >-
    by | per | across | about | exactly | precisely | each | a head | per head | apiece | on average |
    a/b | head to head | which | what | more | most | less | least | better | best | worse | worst |
    bigger | stronger | higher | lower | they | if | leave | leaving | take | taking | keep | keeping |
    filter | strip | cut | count | any | some

  article: a | an | the | our | their | his | her | its | my | your | these | those | this | some | all | any | every
  pronoun: i | we | you | they | it | them | us | me | he | she | there
  preposition: >-
    of | in | on | at | by | for | from | to | with | into | via | per | as | among | amongst | during | across
    | about | up | out | off | w | w/ | within | through | since
  filler: >-
    please | pls | plz | also | too | still | already | currently | now | really | very | ever | yet | again
    | actually | can | could | would | should | will | what | how | why | ok | okay | much | many | such | s | something | sorry
    | either | or so | or thereabouts | ish | mostly | mainly | usually | typically | generally | originally | specifically | especially | primarily
  "yes": yes | true | 1 | y
  "no": no | false | 0 | n | off | disabled | deactivated
  toggled: turned | switched
  flag: flag | flg | ind | indicator | yn | f | bool | status
  blank: blank | missing | empty | unknown | null | not recorded | not set | n/a | not filled in | not known
  nothing: nothing | none | control | holdout | alone | nobody | untreated | baseline
  zero: nothing | free
  figures: figure | figures
  single: single | a | an

  one: a | an
  third: a third
  fifth: a fifth
  tenth: a tenth
  two_thirds: 2 thirds
  teens: teens | teenagers | teenager
  half: half | half a | half an
  fourth: a quarter of a | a quarter of an
  single_one: single | a single | sole | solo | lone
  couple: a couple of | a couple | couple of
  and_a_half: and a half
  once: once | one time | one off | alone | on their own
  twice: twice
  thrice: thrice
  thousand: k | thousand | grand
  million: million | mn | mil | mio
  billion: billion | bn
  dozen: dozen
  currency: $ | € | £ | ¥ | ₹ | usd | eur | gbp
  money: $ | € | £ | ¥ | ₹ | usd | eur | gbp | dollar | dollars | buck | bucks | euro | euros | pound | pounds | quid
  cent: cent | cents | ¢ | c | pence | p
  percent: "% | percent | per cent | pct | percentage"
  share: share of | fraction of | proportion of
  times: times | x
  age: years old | year old | year olds | yrs old | yr olds | yr old | yo | y/o | years of age | somethings
  second: second | seconds | sec | secs
  minute: minute | minutes | min | mins
  hour: hour | hours | hr | hrs | h
  day: day | days | d | nights
  fortnight: fortnight | fortnights
  week: week | weeks | wk | wks
  month: month | months | mo | mos | mth | mths
  quarter: quarter | quarters | qtr
  year: year | years | yr | yrs | y
  decade: decade | decades
  gram: gram | grams
  tonne: tonne | tonnes | ton | tons
  metre: metre | metres | meter | meters
  kg: kg | kgs | kilo | kilos | kilograms
  lb: lb | lbs
  km: km | kms | kilometre | kilometres | kilometer | kilometers
  mile: mile | miles | mi
  decade_20: twenties | 20 somethings | twentysomethings
  decade_30: thirties | 30 somethings | thirtysomethings
  decade_40: forties | 40 somethings | fortysomethings
  decade_50: fifties | 50 somethings
  decade_60: sixties | 60 somethings
  decade_70: seventies
  decade_80: eighties
  decade_90: nineties
  january: january | jan
  february: february | feb
  march: march | mar
  april: april | apr
  may: may
  june: june | jun
  july: july | jul
  august: august | aug
  september: september | sep | sept
  october: october | oct
  november: november | nov
  december: december | dec
  q1: q1 | first quarter
  q2: q2 | second quarter
  q3: q3 | third quarter
  q4: q4 | fourth quarter
  h1: h1 | first half
  h2: h2 | second half

  high: >-
    high | higher | highest | big | bigger | biggest | large | larger | largest | heavy | heaviest | top | long
    | longer | longest | old | older | oldest | elderly | senior | seniors | rich | richer | wealthy | wealthier
    | affluent | loyal | frequent | lots of | a lot of | a lot | expensive | lapsed | dormant | inactive | major
    | huge | great | good | strong | generous | far
  low: >-
    low | lower | lowest | small | smaller | smallest | light | short | shorter | shortest | young | younger
    | youngest | poor | poorer | few | little | cheap | cheaper | recent | recently | infrequent | new | newer
    | newest | tiny | weak | modest | bad | last minute

classes:
  # What a row may be called.
  row: >-
    customer client people ppl peeps cust person folks user shopper buyer member subscriber account lead prospect contact
    guest passenger traveller traveler patient donor supporter player visitor rider driver policyholder holder
    household consumer individual everyone everybody anyone anybody someone somebody ones row record case
    group segment cohort crowd audience population base guys respondent resident learner reader listener viewer
    diner borrower purchaser applicant candidate employee participant fan caller owner bunch lot type rest
    anything everything anywhere everywhere company firm organisation organization trip flight booking quote
    order shopper store shop site home house property farm grower farmer vehicle car shipment cargo load
    renewal deal opportunity case claim session visit appointment stay reservation flyer flier spender giver payer
    booker debtor tenant attendee patron gamer merchant seller vendor supplier prescriber physician recipient
    logo adult population sample subset slice audience market route lane basket transaction
  # Words that link a row to a filter, and filter nothing themselves.
  neutral: >-
    live based located work pay paid use buy bought purchase shop come came go get make take sign join own
    reach contact call book order spend earn stay travel fly belong fall sit classed listed marked flagged labelled
    tagged considered count named known called receive give send sent open place choose pick prefer want need
    area region level status kind sort category band bracket range tier bucket class value amount number total
    average side part zone else both same like worth old time enrolled registered subscribe installed enabled
    active turn switch run put see say mean like love watch play study learn attend come hold keep live reside include including leave start end set inclusive here
  # Words of a request for analysis.
  request: >-
    want ask think wonder team boss manager meeting deck
    effect impact lift uplift result policy show tell plot chart graph compare explain optimise optimize analyse
    analyze analysis breakdown split export report matter affect influence respond response error interval
  common: >-
    limited tight scarce spare unlimited funds resources usual
    plan rule budget settings option data dataset table column field filter condition test trial experiment best better worse
    current today right rate mean summary overview picture feature factor important key main help thanks
    thank hi hello hey look find check try change increase decrease raise cut cost profit gain money return
    excel slack crm powerpoint salesforce kpi roi lose win exec
    nice cool perfect awesome cheers good great fine sure sorry other more less most least first second third next one overall general standard
    normal regular basic simple full complete whole free limit none unknown success successful failure fail
    trust evidence confident confidence bar target strategy action outcome offer campaign marketing business
    sales service support direct real actual true false positive negative medium middle mid well way thing
    happen think know let instead clear reset undo stop save name remember forget list file csv sql pdf
    recommend suggest allocate allocation treatment control performance perform convert conversion model
    design launch apply drive quick quickly question answer idea sense different difference double extra
    depend vary predict driver care signal close open back down each head half point share size power significant random causal cause versus
  rank: decile quintile quartile tier band level grade
  # Numbers beside these are settings of a plan.
  setting: rule budget branch condition cap leaf leaves top segment bucket
  # Everyday words that still pick out rows, so they are never passed over in a filter.
  telling: >-
    young younger elderly older senior rich wealthy affluent loyal frequent lapsed dormant inactive poor new recent
    woman man female male lady student retiree retired pensioner unemployed married divorced parent
    millennial boomer veteran homeowner renter smoker vegetarian vegan doctor nurse teacher lawyer engineer
    urban rural suburban vip churned january february march april june july august september october
    november december spring summer autumn winter
  # A value before one of these is being used as a kind: “business class”.
  kind: class tier plan segment band level category channel region area sector industry brand status cabin room
  # With these, a yes/no column is being named, not used.
  naming: matter important importance depend predict predictor factor influence affect column vary relevant
