import pytest

from agent.thoughts import Failure
from tests.support.talk import Talk, do

VIP = "Remember that VIP means gold tier with spend over 500"


async def remembered(agent):
    return (await Talk(agent).says("what do you remember?")).details


async def test_a_segment_serves_other_threads_and_shows_its_expansion(agent, talk):
    await talk.says(VIP)
    assert talk.columns == []
    answer = await Talk(agent).says("what is the effect for VIPs?")
    assert [chip.label for chip in answer.chips] == ["tier is gold", "past_spend over 500"]


async def test_a_segment_is_updated_listed_and_forgotten(agent, talk):
    await talk.says(VIP)
    await talk.says("remember that vip means gold or silver tier")
    assert await remembered(agent) == ["“vip” means tier is gold or silver"]
    assert (await talk.says("forget VIP")).details == ["“vip” means tier is gold or silver"]
    assert await remembered(agent) == []
    assert isinstance(await talk.says("forget what VIP means"), Failure)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("define lapsed as months away over 12", "“lapsed” means months_away over 12"),
        ("by whales I mean past spend over 500", "“whales” means past_spend over 500"),
        ('call gold customers over 60 "elders"', "“elders” means tier is gold and age over 60"),
        ("when I say grade I mean tier", "“grade” means the column tier"),
        ("remember that comebacks means returned", "“comebacks” means the column returned"),
        ("remember that a purchase is worth 40 dollars", "By default, an outcome worth $40"),
    ],
)
async def test_there_are_many_ways_to_define(agent, talk, text, line):
    await talk.says(text)
    assert line in await remembered(agent)


async def test_an_alias_is_used_moved_and_forgotten(agent, talk):
    await talk.says("remember that patch means tier")
    await talk.says("remember that patch means region")
    other = Talk(agent)
    await other.says("break the effect down by patch")
    assert other.heard.parameters == {"by": "region"}
    await talk.says("forget patch")
    assert await remembered(agent) == []


async def test_default_costs_reach_every_thread_and_go_one_at_a_time(agent, talk):
    await talk.says("remember that a coupon costs $4 and free delivery costs $1")
    await talk.says("remember that a purchase is worth 40 dollars")
    question = await Talk(agent).says(do("run_optimize", num_rules=2))
    assert "coupon $4 and free delivery $1" in question.text
    await talk.says("forget the cost of a coupon")
    assert sorted(await remembered(agent)) == [
        "By default, an outcome worth $40",
        "By default, costs: free delivery $1",
    ]
    await talk.says("forget the default costs")
    assert await remembered(agent) == ["By default, an outcome worth $40"]


async def test_a_new_default_replaces_the_threads_own_cost(talk):
    await talk.says("a coupon costs $3")
    await talk.says("remember that a coupon costs $4")
    assert "coupon $4" in (await talk.says(do("run_optimize", num_rules=2))).text


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("remember that gold means age over 50", "already has a meaning, in tier"),
        ("remember that a coupon costs -4", "greater than or equal to 0"),
        (do("remember", costs={"yacht": 4}), "yacht"),
    ],
)
async def test_what_would_mislead_other_threads_is_refused(agent, talk, said, cause):
    failure = await talk.says(said)
    assert isinstance(failure, Failure)
    assert cause in failure.text
    assert await remembered(agent) == []
