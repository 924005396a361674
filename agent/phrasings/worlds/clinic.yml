row: [patient, patients]
action: {header: reminder_mode, nouns: [reminders, appointment reminders, the recall], verbs: [[remind, reminding], [text, texting], [ring, ringing]], levels: [a text, a phone call, the postcard, no reminder, WhatsApp]}
outcome: {header: no_show, nouns: [no-shows, missed appointments, the no-show rate], verbs: [miss their slot, skip]}
guardrails: [reschedules, front desk time]
columns:
  - {header: pt_age, names: [age, patient age], range: [0, 98], unit: years, groups: ["under-18s", "patients older than 75", "adults from 40 to 64", "people in their sixties"], clauses: ["the patient is 21 or younger", "age > 50"]}
  - {header: appt_type, names: [appointment type, procedure], values: [check-up, hygiene, filling, orthodontics, emergency], groups: ["hygiene appointments", "check-ups and fillings", "non-emergency patients"], clauses: ["it's an orthodontics visit", "they're in for a check-up"]}
  - {header: lead_d, names: [lead time, wait], range: [0, 180], unit: days, groups: ["same-day bookings", "people who booked over a month ahead"], clauses: ["the wait is longer than 3 weeks", "lead time is within ten days"]}
  - {header: payer, names: [payer, cover], values: [private, public, self-pay], groups: ["self-pay patients", "privately covered people over 60"], clauses: ["their cover is public", "they aren't self-pay"]}
  - {header: prev_dna, names: [previous misses, past no-shows], range: [0, 12], groups: ["patients who've never missed before", "people with 3 or more previous misses"], clauses: ["they've missed at least once before", "previous misses are under two"]}
  - {header: new_pt, names: [new patient, first visit], values: ["Y", "N"], groups: ["new patients", "patients who aren't new"], clauses: ["it's their first visit", "they're not a new patient"]}
  - {header: lang, names: [language, preferred language], values: [English, Spanish, Polish, Urdu], groups: ["Spanish speakers", "non-English speakers"], clauses: ["they speak Polish", "their language is Urdu or Spanish"]}
  - {header: slot_hr, names: [appointment hour, time slot], range: [7, 20], groups: ["appointments before 9", "slots from 17 onwards"], clauses: ["the hour is after 12", "the slot is between 10 and 14"]}
