title: Room upgrade offers
description: Hotel bookings and the price at which an upgrade was offered.
path: hotel_2.csv
action: upg_price
outcome: extra_rev
goal: maximize
columns:
  Room Type: {type: category, description: Room booked}
  mkt_seg: {type: category, description: Market segment}
  LOS: {type: number, description: Length of stay in nights, unit: nights}
  lead_d: {type: number, description: Days between booking and arrival, unit: days}
  ADR: {type: number, description: Average nightly rate in euros}
  tier: {type: category, description: Loyalty tier}
  guest_country: {type: category, description: Country the guest lives in}
  hotel_country: {type: category, description: Country of the hotel}
  kids: {type: number, description: Number of children}
  bfast: {type: boolean, description: Breakfast included}
  arrival: {type: date, description: Arrival date}
  upg_price: {type: number, description: Upgrade price offered in euros}
  extra_rev: {type: number, description: Extra revenue from the stay}
