row: [learner, learners]
action: {header: trial_days, nouns: [the free trial, trial length, trials], verbs: [[upsell, upselling], [prompt, prompting]], levels: [a 7-day trial, 14 days free, no trial, the 30 day trial]}
outcome: {header: went_pro, nouns: [upgrades, paid conversion, Pro sign-ups], verbs: [upgrade, go Pro]}
guardrails: [refunds, lessons completed]
columns:
  - {header: l1, names: [native language, first language], values: [English, Spanish, French, Korean], groups: ["native French speakers", "Spanish speakers learning English"], clauses: ["their first language is Korean", "they aren't native English speakers"]}
  - {header: l2, names: [course, target language], values: [English, Spanish, French, Japanese], groups: ["people learning Japanese", "the Spanish and French courses"], clauses: ["they study French", "the course is English"]}
  - {header: streak, names: [streak, streak length], range: [0, 900], unit: days, groups: ["learners on a 30+ day streak", "people with streaks shorter than a week"], clauses: ["their streak is over 100", "they have no streak"]}
  - {header: cefr, names: [proficiency, CEFR level], values: [A1, A2, B1, B2, C1], groups: ["A1 learners", "B1 and B2 students", "everyone other than C1"], clauses: ["they're at A2", "proficiency is B2 or C1"]}
  - {header: goal, names: [goal, motivation], values: [travel, career, school, fun], groups: ["people learning for travel", "career learners with a streak above 10"], clauses: ["they're doing it for fun", "their goal isn't school"]}
  - {header: xp_wk, names: [weekly XP, XP], range: [0, 8000], groups: ["learners earning 1,000 XP or more", "those under 50 XP"], clauses: ["XP is greater than or equal to 300", "weekly XP is 100–500"]}
  - {header: notif_on, names: [notifications, push permission], values: [0, 1], groups: ["people with notifications on", "learners who disabled notifications"], clauses: ["notifications are enabled", "push is turned off"]}
  - {header: friends, names: [friends, friend count], range: [0, 120], groups: ["learners with no friends added", "people with five-plus friends"], clauses: ["they have any friends at all", "friend count is below 3"]}
