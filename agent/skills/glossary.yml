# words: what people call it. seen: a pattern for a line of a result that shows it.
# here: said when no result does. parameters: the open questions that it explains.
- words: [interval, likely, ci, error bar, margin of error, standard error, uncertainty, shaded, likely range]
  means: >-
    “Likely” gives a 95% interval: the range that the true figure most plausibly lies in. Fewer rows
    make it wider. When the interval of a change spans zero, the change may be luck.
  seen: '\(likely |anywhere from'
- words: [significant, significance, p value, clear difference, chance, luck]
  means: >-
    I call a difference clear, or significant, when its 95% interval stays on one side of zero.
    “No clear difference” does not mean no effect: it may be too small to see in this many rows.
  seen: 'clear|\(likely '
- words: [baseline, control, reference]
  means: >-
    The baseline is the action that the others are compared with. Unless you name another, it is
    {baseline}.
  seen: 'the baseline'
- words: [lift, uplift, effect, incremental, incrementality, ate, cate, treatment effect, causal effect]
  means: >-
    The lift, or effect, is the change in {outcome} that an action causes: what would happen with
    it, less what would happen to the same rows with {baseline}.
  here: "{today} Ask for the effect of {action} to see the lift."
  seen: '(raises|lowers|clear difference).*\(likely '
- words: [points, point, pp, percentage point]
  means: >-
    Points are the gap between two percentages. One point is one more or one fewer in every hundred
    rows, whatever the rate was before.
  seen: '\d points'
- words: [counterfactual, what if]
  means: >-
    A counterfactual is what {outcome} would have been had the same rows got another action. It is
    estimated from similar rows that did get it.
  seen: 'would be'
- words: [holdout, hold out, held out, control group, a b test, experiment]
  means: >-
    A holdout is a random part of the audience that does not follow the plan. Because chance alone
    picks it, a gap in {outcome} between it and the rest shows what the plan caused.
  seen: '(?i)holding out|hold out|holdout'
  parameters: [share, holdout_share]
- words: [power, detect, detects, detectable, minimum detectable effect, mde, sample size]
  means: >-
    A test detects a change if a true change of that size would show clearly in 8 tests out of 10.
    More customers, or a more even split, detect smaller changes.
  seen: 'detect'
- words: [confounding, confounder, confounded, selection bias, bias, correlation, causation, adjusted, adjusting]
  means: >-
    Confounding is when the rows that got an action were different to begin with, so a plain
    comparison credits {action} with what they would have done anyway. I adjust by comparing only
    similar rows. A cause that the table leaves out cannot be adjusted for.
  seen: 'Balance:'
  here: "{design}"
- words: [randomised, randomized, randomisation, randomization, random]
  means: >-
    An action is randomised when chance alone decides who gets it. Then the groups are alike in
    everything, recorded or not, which makes it the strongest evidence.
  here: "{design}"
- words: [overlap, support, comparable, look alike, cannot say, positivity]
  means: >-
    Overlap means that similar rows got different actions, so there is something to compare. Where
    a kind of row almost never got an action, I say that the data cannot say.
  seen: 'Overlap:|cannot say'
- words: [propensity, propensity score]
  means: >-
    A row’s propensity is its chance of getting an action, given its other columns. Rows that got
    an unlikely action count for more, which evens out the groups.
  seen: 'Overlap:'
- words: [balance, balanced, standard deviation]
  means: >-
    Balance is how alike the compared groups are in the other columns, measured in standard
    deviations, a column’s usual spread. Up to about 0.1 is good.
  seen: 'Balance:'
- words: [placebo, placebo test]
  means: >-
    A placebo test runs the same method where there can be no effect. Finding one there would show
    that the method is being fooled.
  seen: 'Placebo'
- words: [evidence, fair, weak, strong]
  means: >-
    Evidence is strong for a randomised test that passes the checks, fair for other data that
    passes them, and weak when a check fails.
  seen: 'The evidence is'
  here: "{design}"
- words: [leakage, leak, after action, mediator]
  means: >-
    An after-action column is known only once the action has been taken. The action may have
    changed it, so I never adjust for it or use it in a rule.
- words: [rule, rules, leaf, number of rules]
  means: >-
    A rule says which action one group of customers gets, and each customer meets exactly one. More
    rules can target more finely, and fewer are easier to run.
  seen: '^1\. '
  parameters: [num_rules]
- words: [plan, policy, tree, policy tree, prescriptive tree]
  means: >-
    A plan, or policy, is a few rules that say who gets which {action}. I choose it on some rows and
    measure it on others, so its gain is not flattered.
  seen: '^(This plan|No plan)'
- words: [budget, average budget]
  means: >-
    The budget is the most that a plan may spend for each customer, on average over all of them.
    Some can get a dear action if others get a cheap one. With no limit, a plan gives any action
    that helps.
  seen: '^Spend:'
  here: "{spend}"
  parameters: [average_budget]
- words: [audience, total budget]
  means: >-
    The audience is how many customers the campaign will cover. A total budget divided by it gives
    the budget for each.
  here: The table has {rows} rows.
  parameters: [audience, total_budget, rows]
- words: [cost, costs]
  means: >-
    A cost is what it takes to give one customer an action. Budgets and net profit count it. Say it
    as the action’s name and its price.
  here: "{spend}"
  parameters: [costs, cost_per_unit]
- words: [net profit, profit, roi, worth, outcome value]
  means: >-
    Net profit is what {outcome} earns, less what the actions cost. For that I need the money that
    one unit of {outcome} brings in. Without it, I aim for {outcome} alone.
  seen: 'net profit'
  parameters: [outcome_value]
- words: [customer list, stored rows]
  means: >-
    The list gives each customer the action that the plan has for them. Attach a file with one row
    for each customer and the columns that the rules use. Admins may use the stored rows instead.
  parameters: [upload]
- words: [segment, heterogeneity, responds, persuadables]
  means: >-
    A group responds when the action changes its {outcome}; such customers are called persuadables.
    A group that does well anyway is not the same as one that responds.
  seen: 'works best for'
- words: [sleeping dogs, sure things, lost causes]
  means: >-
    Sure things do well whatever you do, lost causes do badly whatever you do, and sleeping dogs
    are put off by the action. Spending on any of them is wasted.
  seen: '^Leave alone'
- words: [driver, drivers, feature, features, importance]
  means: A driver is a column that predicts {outcome}. Changing it need not change {outcome}.
  seen: 'main driver'
- words: [guardrail, side effect]
  means: A guardrail is another result that an action should not harm, such as complaints or returns.
- words: [exploratory]
  means: >-
    A plan is exploratory when it was changed after seeing results. Its figure may be flattered, so
    test it before relying on it.
- words: [auuc, qini]
  means: >-
    Qini and AUUC score how well a model ranks customers by their response. I report a plan’s gain
    in {outcome} instead, on rows kept out of the search.
  seen: '^(This plan|No plan)'
- words: [bau, business as usual, current policy, status quo]
  means: Business as usual is what the table shows was really done. Plans are compared with it.
  seen: '^Today'
  here: "{today}"
- words: [outcome, kpi, conversion rate, goal]
  means: The outcome is what you want to move. Here it is {outcome}, and {direction} is better.
  here: "{today}"
- words: [action, treatment, lever]
  means: The action is what you choose for each customer. Here it is {action}.
