"""Questions to show someone who has not asked this dataset anything yet."""

from tools.figures import outcome_name
from tools.table import Schema


def sample_questions(schema: Schema, selected: list[str]) -> list[str]:
    outcome = outcome_name(schema)
    columns = [schema.columns[name] for name in selected] + schema.covariates
    column = next((one for one in columns if one.visible and one.levels), None)
    return [
        "What do we do today?",
        f"What drives {outcome}?",
        f"How does {schema.action} affect {outcome}?",
        *([f"What is the effect when {column.name} is {column.levels[0]}?"] if column else []),
        "Who responds most?",
        "Find the best plan with 4 rules",
    ]
