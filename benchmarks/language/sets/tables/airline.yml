title: Airline fare quotes
description: One row per fare quoted to a shopper on a domestic route.
path: airline.csv
action: fare
outcome: booked
columns:
  origin: {type: category, description: Airport the flight leaves from}
  destination: {type: category, description: Airport the flight goes to}
  days_to_departure: {type: number, description: Days between the search and the flight, unit: days, aliases: [advance purchase]}
  cabin: {type: category, description: Cabin searched for}
  loyalty_tier: {type: category, description: Frequent flyer status}
  party_size: {type: number, description: Passengers travelling together}
  channel: {type: category, description: Where the search was made}
  round_trip: {type: boolean, description: "1 for a round trip, 0 for one way"}
  saturday_stay: {type: boolean, description: The trip includes a Saturday night}
  competitor_fare: {type: number, description: Cheapest rival fare in dollars}
  load_factor: {type: number, description: Percent of seats already sold, unit: percent}
  fare: {type: number, description: Ticket price quoted in dollars}
  booked: {type: boolean, description: The shopper bought the ticket}
  ancillary_spend: {type: number, description: Dollars spent on bags and seats, after_action: true}
