title: Hotel reservations
description: One row per reservation, with the perk offered to keep it.
path: hotel.csv
action: perk
outcome: cancelled
goal: minimize
costs: {nothing: 0, late_checkout: 8, breakfast: 18, spa_voucher: 40}
columns:
  booking_date: {type: date, description: When the reservation was made}
  guest_country: {type: category, description: Country the guest comes from}
  hotel_country: {type: category, description: Country of the hotel they stay in}
  room_type: {type: category, description: Room reserved}
  booked_via: {type: category, description: Sales channel}
  nights: {type: number, description: Length of stay in nights}
  lead_time: {type: number, description: Days booked ahead of arrival, unit: days}
  nightly_rate: {type: number, description: Room price per night in dollars, aliases: [ADR]}
  guest_age: {type: number, description: Age of the lead guest}
  children: {type: number, description: Children on the reservation}
  repeat_guest: {type: boolean, description: Has stayed with us before}
  refundable: {type: boolean, description: The rate is refundable}
  perk: {type: category, description: Free extra offered after booking}
  cancelled: {type: boolean, description: The guest cancelled}
  bar_spend: {type: number, description: Dollars spent at the bar, after_action: true}
  review_score: {type: number, description: Rating left afterwards, after_action: true}
