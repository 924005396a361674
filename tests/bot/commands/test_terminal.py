"""The command line, as an outside script drives it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PLAN = {"tool": "run_optimize", "parameters": {"num_rules": 3, "average_budget": 2}}


class Shell:
    def __init__(self, home):
        kept = {name: value for name, value in os.environ.items() if name != "REDIS_URL"}
        self.environment = kept | {"NEXTBEST_HOME": str(home)}

    def __call__(self, *arguments, lines=(), python=()):
        text = "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in lines)
        command = [sys.executable, *python, "-m", "bot.cli", *map(str, arguments)]
        return subprocess.run(
            command, input=text, capture_output=True, text=True, env=self.environment
        )

    def json(self, *arguments, **options):
        done = self(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def nextbest(tmp_path_factory, campaign):
    shell = Shell(tmp_path_factory.mktemp("home"))
    (shell.onboarded,) = shell.json("onboard", campaign, "--skip-tuning", "--json")
    return shell


def test_onboard_reports_each_column(nextbest):
    report = nextbest.onboarded
    assert (report["name"], report["rows"], report["action"]) == ("winback", 20_000, "offer")
    roles = {name: column["role"] for name, column in report["columns"].items()}
    assert (roles["customer_id"], roles["basket"], roles["age"]) == (
        "ignored",
        "after_action",
        "covariate",
    )
    assert any("customer_id" in warning for warning in report["warnings"])


def test_run_answers_line_by_line_goes_on_after_errors_and_never_imports_torch(nextbest):
    lines = [
        "not json",
        {"tool": "guess"},
        {"tool": "counterfactual", "conditions": [{"column": "age", "op": "~", "value": 1}]},
        {"tool": "counterfactual", "conditions": [{"column": "agee", "op": ">", "value": 1}]},
        {"tool": "run_optimize", "parameters": {"num_rules": 2}},
        {"tool": "export", "parameters": {"policy_id": "../../metadata"}},
        PLAN,
    ]
    done = nextbest("run", "winback", lines=lines, python=["-X", "importtime"])
    *errors, plan = map(json.loads, done.stdout.splitlines())
    causes = [
        "not a tool call",
        "no tool called",
        "conditions.0.op",
        "Try age",
        "average_budget",
        "no plan",
    ]
    assert [cause in each["error"] for cause, each in zip(causes, errors, strict=True)] == [
        True
    ] * 6
    assert plan["average_cost"] <= 2
    assert "| torch" not in " ".join(done.stderr.split())


def test_chat_prints_one_object_a_message_and_a_named_thread_survives_a_restart(nextbest):
    chat = ("chat", "winback", "--json", "--thread", "monday")
    (asked,) = nextbest.json(*chat, "--dry-run", lines=["optimise for gold customers"])
    assert asked["missing"] == ["num_rules", "average_budget"]
    rules, planned, fresh = nextbest.json(*chat, lines=["4", "3.5", "/new", "what do we do today?"])
    assert rules["missing"] == ["average_budget"]
    assert planned["conditions"] == [{"column": "tier", "op": "in", "value": ["gold"]}]
    running, answer = planned["replies"]
    assert (running["tool"], running["result"], answer["tool"]) == (None, None, "run_optimize")
    assert [Path(image).read_bytes()[:4] for image in answer["images"]] == [b"\x89PNG"] * 2
    assert fresh["conditions"] == []
    assert fresh["timings"].keys() == {"understand_ms", "first_reply_ms", "total_ms"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "nothing"], "Try winback"),
        (["onboard", "absent.yml"], "cannot be opened"),
        (["onboard", "table.csv"], "--action and --outcome"),
        (["chat"], "DATASET"),
        (["restore", "absent.zip"], "has datasets"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(nextbest, arguments, cause):
    done = nextbest(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_backup_restores_datasets_and_plans_elsewhere(nextbest, tmp_path):
    (plan,) = nextbest.json("run", "winback", lines=[PLAN])
    archive, elsewhere = tmp_path / "backup.zip", Shell(tmp_path / "elsewhere")
    assert nextbest("backup", archive).returncode == 0
    (tmp_path / "cut.zip").write_bytes(archive.read_bytes()[:-100])
    assert "not a whole archive" in elsewhere("restore", tmp_path / "cut.zip").stderr
    assert elsewhere("restore", archive).stderr == "Restored winback.\n"
    export = {"tool": "export", "parameters": {"policy_id": plan["policy_id"], "format": "sql"}}
    exported, again = elsewhere.json("run", "winback", lines=[export, PLAN])
    assert Path(exported["files"][0]).read_text().startswith("CASE")
    assert again == plan
