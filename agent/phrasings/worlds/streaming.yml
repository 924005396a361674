row: [subscriber, subscribers]
action: {header: winback_price, nouns: [the monthly price, price points, pricing], verbs: [[reprice, repricing], [tempt, tempting]], levels: [a $4.99 price, $7.99, "9.99 a month", the $12 price point]}
outcome: {header: resubscribed, nouns: [resubscriptions, win-backs, reactivation], verbs: [resubscribe, reactivate]}
guardrails: [ARPU, viewing hours]
columns:
  - {header: top_genre, names: [genre, favourite genre], values: [drama, sport, kids, documentary, anime], groups: ["sport fans", "anime and drama viewers", "those who don't mainly watch kids"], clauses: ["they mostly watch documentaries", "genre is sport"]}
  - {header: hrs_wk, names: [watch time, weekly hours], range: [0, 60], unit: hours, groups: ["people watching 10+ hours a week", "viewers under two hours"], clauses: ["they watch over 20 hours", "watch time is between 5 and 8 hours"]}
  - {header: n_prof, names: [profiles, profile count], range: [1, 6], groups: ["single-profile accounts", "accounts with three or more profiles"], clauses: ["they have 2 profiles", "there's more than one profile"]}
  - {header: gone_d, names: [days since cancelling, time away], range: [1, 720], unit: days, groups: ["people who left over a year ago", "those gone less than 3 months"], clauses: ["they cancelled within the last two weeks", "they've been away 180 days or longer"]}
  - {header: exit_rsn, names: [cancellation reason, exit reason], values: [too expensive, no content, technical, moved, unknown], groups: ["people who said too expensive", "technical leavers"], clauses: ["the reason was no content", "the exit reason isn't unknown"]}
  - {header: screen, names: [main device, screen], values: [smart TV, mobile, laptop, console], groups: ["smart TV viewers", "mobile or laptop users", "console users who like anime"], clauses: ["they watch on mobile", "they don't use a smart TV"]}
  - {header: had_trial, names: [free trial, trial history], values: [0, 1], groups: ["people who had a trial", "those who never took a trial"], clauses: ["they started on a free trial", "they had no trial"]}
  - {header: gender, names: [gender, sex], values: [female, male, other], groups: ["women", "men", "female sport fans"], clauses: ["they're male", "the subscriber is a woman"]}
