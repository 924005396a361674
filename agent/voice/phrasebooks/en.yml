language: English
signs: >-
  the what who how is are does do for of and should we with show about this that which why can my
  our it me a an in on to at was plan effect best budget rules customers no please people
openers:
  running:
    - (On it|One moment|Just a moment|Right away|Working on it|Let me check|Let me look).
    - (Sure|Okay|Of course|Got it|All right|Alright|Certainly)(.|, one moment.|, on it.)
  question:
    - "(Quick question|A quick question|A question first|Before I go on):"
phrases:
  Running: ["(Running|I’m running|I am running|Now running|I’m now running)"]
  How many rules may the plan have: ["How many rules (may|can) (the|your) plan (have|use|contain)"]
  What is the average budget for each customer:
    - (What is|What’s) (the|your) average budget (for each|per) customer
  That is outside what I can answer:
    - (That is|That’s|Sorry, that is|Sorry, that’s|I’m afraid that’s) (outside|beyond) what I can (answer|help with)
    - (I can’t|I cannot|Sorry, I can’t|I’m sorry, I can’t|I’m afraid I can’t) (answer|help with) that(| one)
  I can help with: ["(I can|But I can|I’d be glad to|I’m happy to) help(| you) with", "Ask me about"]
  who should get what: ["who should (get|receive) what"]
  raises: ["(raises|lifts|increases|boosts)"]
  lowers: ["(lowers|reduces|decreases|cuts)"]
  against: ["(against|compared with|compared to|versus)"]
  Against: ["(Against|Compared with|Compared to)"]
  makes no clear difference to: ["(makes no clear difference to|has no clear effect on)"]
  Today the: ["Today the", "(Right now|At present|Currently|At the moment)(|,) the"]
  The commonest: ["The (commonest|most common|most frequent)"]
  The main drivers of: ["The (main|chief|leading) drivers of"]
  The data cannot say: ["The data (cannot|can’t) (say|tell us)"]
