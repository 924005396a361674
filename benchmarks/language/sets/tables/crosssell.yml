title: Vehicle insurance cross-sell
description: Health insurance policyholders, the sales calls they got about motor cover and whether they bought it.
path: crosssell.csv
action: n_calls
outcome: Response
goal: maximize
columns:
  Gender: {type: category, description: Gender}
  Age: {type: number, description: Customer age}
  Driving_License: {type: boolean, description: Holds a driving licence}
  Region_Code: {type: category, description: Sales region}
  Previously_Insured: {type: boolean, description: Already has vehicle insurance}
  Vehicle_Age: {type: category, description: Age of the vehicle}
  Vehicle_Damage: {type: boolean, description: Vehicle was damaged in the past}
  Annual_Premium: {type: number, description: Yearly health premium in rupees}
  Policy_Sales_Channel: {type: category, description: Channel that sold the health policy}
  Vintage: {type: number, description: Days as a customer, unit: days}
  n_calls: {type: number, description: Cross-sell calls made}
  Response: {type: boolean, description: Bought vehicle cover}
