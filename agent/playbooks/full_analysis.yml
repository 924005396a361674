title: Full analysis
summary: From what happens today to a plan, with a one-page summary.
phrases: [what should we do]
steps:
  - {tool: show_current_policy, label: What happens today}
  - {tool: select_features, label: What drives the outcome}
  - {tool: show_causal_effect, label: What the action causes}
  - {tool: compare_segments, label: Who responds, after: [show_causal_effect]}
  - {tool: check_evidence, label: How far to trust it, after: [show_causal_effect]}
  - tool: run_optimize
    label: The best plan
    after: [check_evidence]
    skip_if:
      step: check_evidence
      field: verdict
      equals: weak
      answer: >-
        I am skipping the plan, because the evidence is too weak to spend money on.
        A randomised test would settle it. You can still ask me for the best plan.
  - {tool: summarise_thread, label: One-page summary}
