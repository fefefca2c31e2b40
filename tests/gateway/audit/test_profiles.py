"""Profiles share a journal, and not their standing."""

import pytest
import yaml

from gateway.configuration import load
from gateway.runtime import Runtime
from gateway.trust import upkeep
from governance.promotion import ENOUGH_RATINGS
from tests.gateway.audit import on_both_databases
from tests.gateway.audit.conftest import Sayso


class UnderProfile(Sayso):
    def __call__(self, *arguments):
        return super().__call__("-p", self.home.profile, *arguments)


@pytest.fixture
def profile(stage):
    """One whose `ops` is another chat, at L3."""

    def make(name="lab"):
        home = stage.home._replace(profile=name)
        home.create()
        channels = {"ops": {"id": stage.chat.group().channel_id, "trust": "L3"}}
        home.config.write_text(yaml.safe_dump(stage.config | {"channels": channels}))
        return UnderProfile(home)

    return make


def patrol(*command_lines):
    for sayso in command_lines:
        upkeep.attend(sayso.home, load(sayso.home).settings)


@on_both_databases
async def test_a_demotion_holds_only_its_own_profiles_channel(stage, sayso, profile):
    stage.configure()
    lab, alike = profile("lab-é"), profile("lab_é")
    assert "`sayso -p lab-é trust promote ops`" in lab("trust", "demote", "ops", "--to", "L1", "--reason", "A test.")[1]
    lab("trust", "demote", "cli", "--reason", "A test.")
    lab.edit_database("DELETE FROM ceilings")
    patrol(sayso, alike, lab)
    assert [one.level() for one in (sayso, lab, alike)] == ["L2", "L1", "L3"]
    assert [one("check", "uptime")[0] for one in (sayso, lab, alike)] == [0, 1, 0]
    assert [report["channel"] for report in sayso.json("trust", "report")] == ["ops", stage.chat.name, "cli"]


async def test_a_promotion_under_one_profile_lifts_nothing_in_another(stage, sayso, profile, pass_days):
    stage.configure()
    lab = profile()
    sayso("trust", "demote", "ops", "--reason", "It did harm.")
    lab("trust", "promote", "ops", "--override", "--reason", "A test.")
    assert (sayso.level(), lab.level()) == ("L1", "L4")
    pass_days(3000)
    sayso("audit", "prune")
    sayso.edit_database("DELETE FROM ceilings")
    patrol(sayso)
    assert sayso.level() == "L1"


async def test_one_profiles_ratings_neither_demote_nor_count_for_another(stage, sayso, profile):
    await stage.start()
    lab = profile()
    stage.model.respond_with(lambda request: "It is the disk.")
    for _ in range(ENOUGH_RATINGS):
        await stage.say(stage.ana, stage.ops, "What is wrong?")
        await stage.say(stage.bo, stage.ops, "/feedback wrong")
    patrol(lab)
    (ours,), (theirs,) = (one.json("trust", "report", "ops") for one in (sayso, lab))
    assert (len(ours["reviews"]), theirs["reviews"], theirs["level"]) == (1, [], "L3")
    assert lab("trust", "resolve", "ops", "--fix", "Nothing.")[0] == 1


async def test_damage_that_another_profile_found_holds_from_the_start(stage, sayso, profile):
    await stage.start()
    await stage.say(stage.ana, stage.ops, "/run echo hello")
    await stage.stop()
    sayso.edit_database("UPDATE events SET actor = 'cy' WHERE kind = 'turn'")
    assert profile()("audit", "verify")[0] == 1
    runtime = Runtime(stage.home)
    await runtime.start()
    await runtime.close()
    assert sayso.level() == "L1"
