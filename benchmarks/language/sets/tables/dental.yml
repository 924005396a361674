title: Dental no-shows
description: Appointments at a dental group and the reminder used.
path: dental.csv
action: ReminderMode
outcome: no_show
goal: minimize
columns:
  appt_type: {type: category, description: Kind of appointment}
  PatientAge: {type: number, description: Patient age}
  payer: {type: category, description: Who pays}
  dow: {type: category, description: Day of the appointment}
  slot: {type: category, description: Time of day}
  prev_dna: {type: number, description: Appointments missed before}
  wait_d: {type: number, description: Days between booking and appointment, unit: days}
  new_pt: {type: boolean, description: New patient}
  copay: {type: number, description: Out of pocket cost in dollars}
  drive_min: {type: number, description: Travel time in minutes, unit: minutes}
  appt_date: {type: date, description: Appointment date}
  ReminderMode: {type: category, description: Reminder used}
  no_show: {type: boolean, description: Missed the appointment}
