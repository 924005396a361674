grammar:
  ">": über | ueber | mehr als | größer als | älter als | höher als | länger als | nach | oberhalb von
  "<": unter | weniger als | kleiner als | jünger als | niedriger als | kürzer als | vor dem | unterhalb von
  ">=": mindestens | ab | seit | wenigstens | nicht weniger als
  "<=": höchstens | maximal | bis | bis zu | nicht mehr als | innerhalb von
  or_more: oder mehr | und mehr | oder älter | und älter | aufwärts | oder höher
  or_less: oder weniger | oder jünger | und jünger | und darunter
  between: zwischen
  to: bis | nach
  from: von | ab | aus
  in: in | im | innerhalb
  of: von
  by: nach | pro
  per: pro | je
  last: letzte | letzten | letztes | letztem | vergangenen
  this: dieses | diesem | diesen
  ago: vor
  not: nicht | kein | keine | keinen | keinem | ohne | nie | weder
  "no": nicht | nein
  except: außer | ausgenommen | mit ausnahme von
  left_out: ausschließen | ausgeschlossen | weglassen
  and: und | sowie
  or: oder | noch | bzw
  but: aber | sondern
  contrast: gegenüber | gegen | im vergleich zu | verglichen mit
  comparing: vergleiche | unterschied zwischen
  only: nur | ausschließlich
  for: für | bei
  who: deren | wo
  opener: für | bei | mit | ohne
  relative: deren | wenn | wo | welche
  have: mit | hat | haben
  be: ist | sind | war | waren | wird | werden
  article: der | die | das | den | dem | des | ein | eine | einen | einem | einer | unsere | unseren | alle | allen
  one: ein | einem | einen | einer
  pronoun: wir | sie | es | ich | mir | uns | sich
  preposition: von | in | im | am | an | auf | aus | bei | für | mit | zu | zum | zur | vom | als
  filler: wie | was | wer | bitte | jetzt | auch | schon | sehr | viele
  nothing: nichts
  once: einmal
  twice: zweimal
  thrice: dreimal
  thousand: tausend | tsd | k
  million: millionen | mio
  percent: prozent
  times: mal
  age: jahre alt | jährige | jährigen
  minute: minuten
  second: sekunden
  hour: stunde | stunden
  day: tag | tage | tagen
  week: woche | wochen
  month: monat | monate | monaten
  quarter: quartal
  year: jahr | jahre | jahren
  high: hohe | hohem | hohen | große | ältere | älteren
  low: niedrige | niedrigem | kleine | junge | jungen | jüngere
  january: januar
  february: februar
  march: märz
  may: mai
  june: juni
  july: juli
  october: oktober
  december: dezember
classes:
  row: kunde kunden kundinnen leute personen nutzer mitglieder käufer konten gäste spender
  neutral: wohnen leben zahlen nutzen kaufen gekauft arbeiten gebiet gebieten alt
  request: effekt wirkung wirkt zeig zeige einfluss ergebnis
  common: beste besten regeln daten aktuelle passiert
  setting: regeln
synonyms:
  age: alter
  income: einkommen | gehalt | verdienen
  spend: ausgaben | ausgegeben | umsatz
  tenure: kundendauer
  female: frau | frauen | weiblich
  male: männer | männern | männlich
  married: verheiratet | verheiratete | verheirateten
  single: ledig | ledige | ledigen
  divorced: geschieden | geschiedene
  student: studenten | studierende | studierenden
  retired: rentner | rentnern
  unemployed: arbeitslos | arbeitslose | arbeitslosen
  children: kinder | kindern
  mortgage: hypothek | immobilienkredit
  loan: kredit | darlehen
  mobile: handy
  landline: festnetz
  north: norden | nord
  south: süden | süd
  east: osten | ost
  west: westen
  silver: silber
  urban: stadt | städtisch | städtischen
  rural: ländlich | ländliche | ländlichen
  new: neukunden | neue
  job: beruf
  gender: geschlecht
  price: preis
  channel: kanal
  household: haushalt | haushalte | haushalten | familien
  licence: lizenzen
  healthcare: gesundheitswesen
  education: bildung | ausbildung
  university: universität | akademiker
  purchase: kauf | käufe | bestellung | bestellungen
  booking: buchung | buchungen
  visit: besuch | besuche
  business: geschäftsreisende | geschäftskunden
  leisure: urlauber
  member: mitglied | mitgliedern
  phone: telefon
  bill: rechnung
  complaint: beschwerde | beschwerden
  spain: spanien
  germany: deutschland
  france: frankreich
