import json

import pytest

from agent.actions import Context
from agent.understanding.model.adapters import load_adapter
from onboarding.language import files, pipeline, tuning
from tests.support.offers import OFFERS
from tools.refusal import Refusal

JARGON = {"intent": "check_evidence", "query": "give it the Margaret treatment"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PROMPT_COUNT", 100)
    monkeypatch.setattr(files, "VALIDATION_COUNT", 30)
    monkeypatch.setattr(tuning, "GENERAL_CHECKS", 10)
    pipeline.write_files(OFFERS, ["tier", "age"], tmp_path)
    return tmp_path


def append(path, record):
    path.write_text(path.read_text() + json.dumps(record) + "\n")


def test_edits_flow_down_and_outlast_edits_above_them(folder):
    assert "plumber" not in (folder / files.TRAINING).read_text()
    append(folder / files.PROMPTS, JARGON)
    (folder / files.SYSTEM_PROMPT).write_text("Be brief.")
    (folder / files.COLUMNS).write_text("[job]")
    for _ in range(2):
        files.refresh(folder)
        training = (folder / files.TRAINING).read_text()
        assert "plumber" in training
        assert "Margaret" in training
        assert (folder / files.SYSTEM_PROMPT).read_text() == "Be brief."


def test_the_system_prompt_follows_the_columns(folder):
    (folder / files.COLUMNS).write_text("[region]")
    files.refresh(folder)
    assert "- region\n" in (folder / files.SYSTEM_PROMPT).read_text()


def test_an_added_prompt_is_learnt_by_the_adapter_alone(folder, reader, monkeypatch):
    monkeypatch.setattr(tuning, "_score", lambda *_: 1)  # forty checks would decide by luck
    append(folder / files.PROMPTS, JARGON)
    pipeline.tune(folder, reader.cache)

    def intent(adapter):
        return (
            reader.read(JARGON["query"], OFFERS, Context(), adapter)
            .actions[-1]
            .model_dump()
            .get("intent")
        )

    assert intent(folder / pipeline.ADAPTER) == "check_evidence"
    assert intent(None) != "check_evidence"
    adapted = load_adapter(reader.cache, folder / pipeline.ADAPTER).network
    shared = {weight.data_ptr() for weight in reader.base.network.parameters()}
    assert shared < {weight.data_ptr() for weight in adapted.parameters()}


def test_an_adapter_that_scores_worse_is_not_used(folder, reader):
    (folder / files.CONFIG).write_text("learning_rate: 1")
    assert not pipeline.tune(folder, reader.cache).used
    assert load_adapter(reader.cache, folder / pipeline.ADAPTER) is reader.base


def test_a_tuned_prompt_is_saved_and_read_with(folder, reader, monkeypatch):
    monkeypatch.setattr(tuning, "_score", lambda *_: 1)
    (folder / files.CONFIG).write_text("method: prompt_tuning")
    pipeline.tune(folder, reader.cache)
    adapter = folder / pipeline.ADAPTER
    assert json.loads((adapter / "adapter_config.json").read_text())["prompt_tuning_init"] == "TEXT"
    reading = reader.read("what drives renewals?", OFFERS, Context(), adapter)
    assert reading.actions[0].intent == "select_features"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (files.COLUMNS, "[teir]", "no column called “teir”. Try tier"),
        (files.CONFIG, "method: magic", "model.yml: method"),
        (files.CONFIG, "method: [", "model.yml cannot be read"),
        (files.PROMPTS, "\n{oops", "prompts.jsonl, line 2"),
        (files.PROMPTS, '{"intent": "dance", "query": "go"}', "labelled “dance”"),
        (files.PROMPTS, '{"intent": "help", "query": " "}', "line 1: query"),
        (files.TRAINING, "", "training.jsonl is empty"),
    ],
)
def test_a_wrong_edit_is_refused_and_kept(folder, reader, name, text, cause):
    (folder / name).write_text(text)
    with pytest.raises(Refusal, match=cause):
        pipeline.tune(folder, reader.cache)
    assert (folder / name).read_text() == text
