grammar:
  ">": plus de | plus d | plus que | supérieur à | supérieure à | supérieurs à | au-dessus de | après | au-delà de
  "<": moins de | moins d | moins que | inférieur à | inférieure à | inférieurs à | en dessous de | au-dessous de | avant
  ">=": au moins | au minimum | à partir de | depuis | pas moins de
  "<=": au plus | au maximum | jusqu'à | jusqu'en | pas plus de
  or_more: ou plus | et plus
  or_less: ou moins | et moins
  between: entre
  to: à | vers | jusqu'à
  from: depuis
  in: en | dans | pendant | au cours des
  of: de | du | d
  by: par | selon
  per: par | chaque
  last: dernier | derniers | dernière | dernières
  gone: dernier | dernière | passé
  this: ce | cette
  ago: il y a
  not: pas | non | sans | ni | jamais | aucun | aucune
  except: sauf | hors | excepté | à l'exception des | en excluant | exclure | hormis
  and: et
  or: ou | ni
  but: mais
  contrast: contre | par rapport à | par rapport aux | face à
  comparing: comparer | comparez | différence entre
  only: seulement | uniquement
  for: pour | chez | parmi
  who: qui | dont
  opener: pour | chez | parmi | avec | sans | ayant
  relative: qui | que | dont | si | quand
  have: avec | ont | ayant
  be: est | sont | été | était
  article: le | la | les | l | un | une | des | leur | leurs | nos | notre | ces | tous | toutes | ceux
  one: un | une
  pronoun: on | nous | ils | elles | je | moi | se | ne | n | il
  preposition: de | du | d | à | au | aux | en | dans | sur | par | pour | avec | chez
  filler: quel | quelle | quels | comment | combien | maintenant | aussi | déjà | très | qu
  nothing: rien
  thousand: mille | k
  million: millions
  cent: centimes
  percent: pour cent
  times: fois
  second: secondes
  hour: heure | heures
  day: jour | jours
  week: semaine | semaines
  month: mois
  quarter: trimestre
  year: an | ans | année | années
  decade_20: vingtaine
  decade_30: trentaine
  decade_40: quarantaine
  decade_50: cinquantaine
  high: élevé | élevés | gros | grands | riches
  low: faible | faibles | petits | jeunes | jeune
  january: janvier
  february: février
  march: mars
  april: avril
  may: mai
  june: juin
  july: juillet
  august: août
  september: septembre
  october: octobre
  november: novembre
  december: décembre
classes:
  row: clientes personnes gens utilisateurs membres abonnés acheteurs comptes donateurs passagers
  neutral: vivent habitent paient utilisent achètent acheté travaillent niveau
  request: effet montre montrez politique résultat
  common: meilleur meilleure règles données actuelle passe
  setting: règles
synonyms:
  age: âgés | âgées
  income: revenu | revenus | salaire | gagnent
  spend: dépense | dépenses | dépensé
  tenure: ancienneté
  female: femme | femmes
  male: homme | hommes
  married: mariés | mariées
  single: célibataire | célibataires
  divorced: divorcés
  student: étudiant | étudiants
  retired: retraité | retraités
  unemployed: chômeurs
  children: enfants
  mortgage: prêt immobilier | crédit immobilier
  loan: prêt
  mobile: portable
  north: nord
  south: sud
  west: ouest
  silver: argent
  urban: urbain | urbains | urbaine | ville
  rural: ruraux | rurale | rurales
  new: nouveaux
  job: métier | emploi
  gender: sexe
  price: prix
  channel: canal
  household: foyer | foyers | ménage | ménages | familles
  app: appli
  healthcare: santé
  education: études
  university: université | diplômés
  partner: conjoint
  purchase: achat | achats | commande | commandes
  booking: réservation | réservations
  visit: visite | visites
  business: affaires
  leisure: loisirs
  member: adhérents
  web: en ligne
  bill: facture
  car: voiture
  complaint: plainte | plaintes | réclamations
  spain: espagne
  germany: allemagne
