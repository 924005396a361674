row: [donor, donors]
action: {header: appeal_sent, nouns: [the appeal, the mailer, direct mail], verbs: [[mail, mailing], [solicit, soliciting]], levels: [the appeal letter, no letter, a mail pack, nothing]}
outcome: {header: gave, nouns: [donations, the response rate, giving], verbs: [donate, give]}
guardrails: [opt-outs, gift size]
columns:
  - {header: last_gift, names: [last gift, previous donation], range: [2, 5000], unit: pounds, groups: ["donors whose last gift was over £100", "people who gave £20 or less last time"], clauses: ["their last gift was between £10 and £50", "they last gave at least 250"]}
  - {header: mos_lapsed, names: [months since last gift, recency], range: [0, 60], unit: months, groups: ["donors lapsed for more than 2 years", "anyone who gave in the last 6 months"], clauses: ["they haven't given in over a year", "recency is 3 or less"]}
  - {header: cause, names: [cause, interest area], values: [wildlife, oceans, forests, climate], groups: ["wildlife supporters", "oceans and climate donors", "those not interested in forests"], clauses: ["their cause is oceans", "they care about wildlife"]}
  - {header: GA_FLG, names: [Gift Aid, gift aid status], values: ["Y", "N"], groups: ["Gift Aid donors", "supporters without Gift Aid"], clauses: ["they've signed up for Gift Aid", "there's no gift aid"]}
  - {header: donor_age, names: [age, donor age], range: [18, 99], unit: years, groups: ["donors in their seventies", "under-35s", "supporters aged 60 and up", "people in their 40s and 50s"], clauses: ["they are at least 55", "they're not yet 40"]}
  - {header: nation, names: [nation, country], values: [England, Scotland, Wales, Northern Ireland], groups: ["Scottish donors", "people in Wales or Northern Ireland", "donors over 70 outside England"], clauses: ["they live in Wales", "they aren't in England"]}
  - {header: n_gifts, names: [number of gifts, frequency], range: [1, 80], groups: ["one-time donors", "people who've given five times or more"], clauses: ["they have made more than 10 gifts", "they've given only once"]}
  - {header: volunteer, names: [volunteering, volunteer status], values: ["yes", "no"], groups: ["volunteers", "non-volunteers", "volunteers in Scotland"], clauses: ["they volunteer", "they have never volunteered"]}
