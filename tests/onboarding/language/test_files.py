import json

from onboarding.language import files, pipeline
from onboarding.tables import load_table


def test_a_prompt_of_only_punctuation_leaves_no_blank_message(campaign, tmp_path):
    pipeline.write_files(load_table(campaign).schema, ["tier"], tmp_path)
    marks = [json.dumps({"intent": "help", "query": "?" * count}) for count in range(1, 20)]
    (tmp_path / files.PROMPTS).write_text("\n".join(marks) + "\n")
    files.refresh(tmp_path)
    assert 0 < len(files.read_messages(tmp_path / files.TRAINING, ["help"], [])) < len(marks)
