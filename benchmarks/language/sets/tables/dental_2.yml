title: Hygiene appointment reminders
description: Booked dental appointments, whether reception made a personal reminder call, and whether the patient failed to attend.
path: dental_2.csv
action: rem_call
outcome: FTA
goal: minimize
columns:
  pt_age: {type: number, description: Patient age}
  Funding: {type: category, description: How treatment is paid for}
  appt_type: {type: category, description: Kind of appointment}
  HomeSite: {type: category, description: Practice where the patient is registered}
  ApptSite: {type: category, description: Practice where the appointment takes place}
  lead_d: {type: number, description: Days between booking and appointment, unit: days}
  prv_dna: {type: number, description: Appointments missed before}
  reg_months: {type: number, description: Months registered, unit: months}
  Slot: {type: category, description: Time of day}
  anx: {type: boolean, description: Flagged as a nervous patient}
  Balance Due: {type: number, description: Unpaid balance in pounds, unit: pounds}
  appt_dt: {type: date, description: Appointment date}
  rem_call: {type: boolean, description: Reception made a reminder call}
  FTA: {type: boolean, description: Failed to attend}
