title: Launch a campaign
summary: From costs to a plan, a holdout that will test it, and the customer list.
phrases: [launch a campaign]
slots:
  outcome_value:
    ask: What is one unit of {outcome} worth in money? With that I can aim for net profit.
    skip: Just aim for the outcome
  costs:
    ask: What does {action} cost? Name each action with its price, or give one price a unit.
    skip: Use the dataset’s costs
    filled_by: [cost_per_unit]
  upload:
    ask: Attach a file of the customers to reach, and I will send you each one’s action.
    skip: Use the stored rows
steps:
  - {tool: run_optimize, label: "Goal, costs and plan", slots: [outcome_value, costs]}
  - tool: design_test
    label: A holdout to prove it
    after: [run_optimize]
    skip_if:
      step: run_optimize
      field: beats_today
      equals: false
      answer: >-
        No plan is shown to beat what you do today, so I am stopping before the launch.
        You can still ask me how to test this plan.
  - {tool: apply_policy, label: The list, after: [design_test], slots: [upload]}
answer: When the campaign has run, attach the list with its outcomes and ask how the test went.
