import pytest
import yaml

from gateway import shell_user
from gateway.config_writer import add_account
from gateway.configuration import load
from gateway.home import Home
from tests.shell import shell
from tests.stage import eventually

LINK = r"https://t\.me/\w+\?start=(\w+)"


@pytest.fixture
def config(stage):
    """Only what points at the stand-ins."""
    text = "# Mine.\n" + yaml.safe_dump({name: stage.config[name] for name in ("platforms", "terminal", "control")})
    stage.home.config.write_text(text)
    return text


async def approve_the_test_card(stage, init):
    direct = stage.chat.direct(stage.eve)
    await stage.chat.say(stage.eve, direct, f"/start {(await init.expect(LINK))[1]}")
    await stage.chat.click(stage.eve, await stage.chat.wait_for_card(direct), "Approve")
    await init.expect("Approved by eve. Succeeded")
    assert await init.finish() == 0


async def test_a_newcomer_gets_from_tokens_to_an_approval_and_running_it_again_changes_nothing(stage, config):
    answers, env = f"{stage.model.api_key}\n {stage.chat.token}\r\n", {"ANTHROPIC_BASE_URL": stage.model.url}
    async with shell(stage, "init", env=env) as init:
        init.type(answers)
        await approve_the_test_card(stage, init)
    assert stage.chat.token not in init.text
    assert stage.home.tokens() == stage.tokens
    assert stage.home.env_file.stat().st_mode & 0o777 == 0o600
    assert stage.home.config.read_text().startswith(config)
    assert load(stage.home).settings.people == {"eve": (stage.eve.account, shell_user.account())}
    before = stage.home.config.read_text(), stage.home.env_file.read_text()
    status, output = await stage.sayso("init", input=answers)
    assert (status, "You are enrolled as eve" in output) == (0, True)
    assert (stage.home.config.read_text(), stage.home.env_file.read_text()) == before


async def test_a_running_gateway_answers_the_link(stage):
    stage.tokens = dict(stage.chat.env)
    await stage.spawn()
    await stage.chat.wait_until_listening()
    async with shell(stage, "init") as init:
        init.end_input()
        await approve_the_test_card(stage, init)
    assert "The running gateway will answer" in init.text


async def test_a_new_profile_gets_a_commented_config_that_enrolment_can_add_to(stage):
    assert (await stage.sayso("-p", "dba", "init"))[0] == 0
    home = Home(stage.home.root, "dba")
    comments = home.config.read_text().count("#")
    add_account(home, "eve", "telegram:1")
    settings = load(home).settings
    assert (settings.trust, settings.approvals.mode, settings.approvals.timeout) == ("L2", "manual", 1800)
    assert home.config.read_text().count("#") == comments > 10
    assert not stage.home.config.exists()


async def test_a_refused_token_is_not_saved_and_one_given_out_of_turn_finds_its_place(stage, config):
    stage.home.env_file.write_text("# Keep me.\nOTHER=1")
    status, output = await stage.sayso("init", input="\n123:wrong\n")
    assert (status, "Telegram refused" in output, stage.home.tokens()) == (1, True, {"OTHER": "1"})
    status, output = await stage.sayso("init", "--no-wait", input=f'export TELEGRAM_BOT_TOKEN="{stage.chat.token}"\n')
    assert (status, "https://t.me/" in output) == (0, True)
    assert stage.home.env_file.read_text() == f"# Keep me.\nOTHER=1\nTELEGRAM_BOT_TOKEN={stage.chat.token}\n"


async def test_on_a_terminal_tokens_are_hidden_and_a_refused_one_is_asked_for_again(stage, config):
    async with shell(stage, "init", terminal="xterm") as init:
        for question, answer in [("Anthropic", ""), ("Telegram bot", "123:wrong"), ("Telegram bot", stage.chat.token)]:
            await init.expect(f"{question}.*skips\\): ")
            init.type(f"{answer}\n")
        await init.expect(LINK)
        await eventually(lambda: "Waiting" in init.text)
        init.process.terminate()
        assert await init.finish() == 0
    assert stage.chat.token not in init.text


async def test_a_broken_config_is_reported_and_left_alone(stage):
    stage.home.config.write_text("trsut: L2\n")
    status, output = await stage.sayso("init")
    assert (status, "trust" in output, stage.home.config.read_text()) == (1, True, "trsut: L2\n")


@pytest.mark.parametrize(("platform", "skipped"), [("slack", 2), ("discord", 3)])
async def test_the_other_platforms_are_offered_in_turn_and_enrol_by_a_direct_message(stage, config, skipped):
    direct = stage.chat.direct(stage.eve)
    async with shell(stage, "init") as init:
        init.type("\n" * skipped + "".join(f"{token}\n" for token in stage.chat.env.values()))
        words = (await init.expect(r"start \w{32}"))[0]
        await stage.chat.wait_until_listening()
        await stage.chat.say(stage.eve, direct, words)
        await stage.chat.click(stage.eve, await stage.chat.wait_for_card(direct), "Approve")
        await init.expect("Succeeded")
        assert await init.finish() == 0
    assert stage.home.tokens() == stage.chat.env


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_bot_that_is_added_to_a_server_on_the_way_counts_as_set_up(stage, config):
    direct, stage.chat.installed = stage.chat.direct(stage.eve), False
    async with shell(stage, "init", "--platform", "discord", env=stage.chat.env) as init:
        init.end_input()
        await init.expect("in no Discord server: add it at https://")
        stage.chat.installed = True
        words = (await init.expect(r"start \w{32}"))[0]
        await stage.chat.wait_until_listening()
        await stage.chat.say(stage.eve, direct, words)
        await stage.chat.click(stage.eve, await stage.chat.wait_for_card(direct), "Approve")
        assert await init.finish() == 0
