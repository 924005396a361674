title: Streaming subscriptions
description: Subscribers of a video service, their add-ons, the retention discount they got and whether they cancelled.
path: streaming.csv
action: disc_pct
outcome: Cancelled
goal: minimize
columns:
  AccountAge: {type: number, description: Months subscribed, unit: months}
  SubscriptionType: {type: category, description: Plan}
  PaymentMethod: {type: category, description: How they pay}
  MonthlyCharges: {type: number, description: Monthly bill in dollars}
  SportsPack: {type: category, description: Sports add-on}
  KidsPack: {type: category, description: Kids add-on}
  DeviceRegistered: {type: category, description: Main device}
  ViewHrsWk: {type: number, description: Viewing hours per week, unit: hours}
  tix: {type: number, description: Support tickets per month}
  PaperlessBilling: {type: boolean, description: Paperless billing}
  disc_pct: {type: number, description: Retention discount in percent}
  Cancelled: {type: boolean, description: Cancelled within 90 days}
