row: [patron, patrons]
action: {header: invite, nouns: [invitations, the season invite, the brochure], verbs: [[invite, inviting], [e-mail, e-mailing]], levels: [the gala invite, a backstage tour, the printed brochure, no invite, an email]}
outcome: {header: season_pass, nouns: [season ticket sales, memberships, bookings], verbs: [book, become a member]}
guardrails: [donations, unsubscribes]
columns:
  - {header: artform, names: [art form, preferred genre], values: [opera, ballet, comedy, musicals, drama], groups: ["opera goers", "fans of ballet or musicals", "neither opera nor ballet patrons"], clauses: ["they prefer comedy", "their genre is drama"]}
  - {header: seat_zone, names: [seating, seat area], values: [stalls, circle, balcony, box], groups: ["people who sit in the stalls", "box and circle patrons"], clauses: ["they usually book the balcony", "seating isn't box"]}
  - {header: shows_ly, names: [shows attended, attendance], range: [0, 30], groups: ["patrons who saw at least four shows", "people who came to just one show"], clauses: ["they attended no shows", "attendance is 2 or 3"]}
  - {header: avg_tix, names: [average ticket price, ticket spend], range: [10, 220], unit: pounds, groups: ["people paying £80+ a seat", "patrons whose tickets are cheaper than £25"], clauses: ["they pay more than fifty pounds a ticket", "ticket spend is £30 to £60"]}
  - {header: concession, names: [concession, concession type], values: [none, student, senior, access], groups: ["students", "seniors", "patrons with no concession", "students who like comedy"], clauses: ["they have a senior concession", "they're not students"]}
  - {header: mkt_ok, names: [marketing consent, opt-in], values: [0, 1], groups: ["opted-in patrons", "people who haven't consented"], clauses: ["they've opted in", "there's no marketing consent"]}
  - {header: yob, names: [birth year, year of birth], range: [1935, 2008], groups: ["people born before 1960", "patrons born in the nineties"], clauses: ["they were born after 1985", "birth year is 1970 or earlier"]}
  - {header: last_bk, names: [last booking, last booking date], values: ["2023-12-16", "2025-06-07", "2026-10-31"], groups: ["people who last booked in 2024", "anyone who's booked in the past year"], clauses: ["their last booking was before last summer", "they last booked between January and June"]}
