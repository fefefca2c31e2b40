"""Hermes Agent 0.19.0 between the stand-ins, with all that would call out switched off."""

import asyncio
import json
import os

import yaml

from tests.benchmarks.rig import MODEL, Bot
from tests.standins.netns import require_loopback_only

STOPPING_TIME = 5


class Hermes(Bot):
    name = "Hermes"
    approval = "✅ Allow Once"

    def __init__(self, venv, folder, chat, model):
        super().__init__(chat, model, chat.user("ana"), folder / "workspace")
        self.venv, self.folder, self.home, self.process = venv, folder, folder / "home", None
        (self.home / "cache").mkdir(parents=True)
        for catalogue in ("models_dev_cache.json", "cache/openrouter_model_metadata.json"):
            (self.home / catalogue).write_text(json.dumps({"none": {}}))
        endpoint = {"base_url": f"{model.url}/anthropic", "context_length": 200_000}
        config = {
            "model": {"provider": "anthropic", "default": MODEL, **endpoint},
            "approvals": {"mode": "manual", "timeout": 3600},
            "platform_toolsets": {"telegram": ["terminal"]},
            "platforms": {"telegram": {"enabled": True, "extra": {"base_url": f"{chat.url}/bot"}}},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
            "curator": {"enabled": False},
            "auxiliary": {"title_generation": {"enabled": False}},
            "gateway": {"respawn_storm": {"max_starts": 1000}},  # or it sleeps on its sixth start
        }
        (self.home / "config.yaml").write_text(yaml.safe_dump(config))

    def serve_groups(self, groups):
        """It serves its users in any group."""

    async def start(self):
        require_loopback_only()
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "HERMES_HOME": str(self.home),
            "ANTHROPIC_API_KEY": self.model.api_key,
            "TELEGRAM_BOT_TOKEN": self.chat.token,
            "TELEGRAM_ALLOWED_USERS": self.person.id,
            "TELEGRAM_HOME_CHANNEL": self.chat.direct(self.person).chat,
            "HERMES_TELEGRAM_DISABLE_FALLBACK_IPS": "1",
            "TELEGRAM_FALLBACK_IPS": "149.154.167.220",  # never dialled: naming one spares a DNS look-up
        }
        command, workspace = (self.venv / "bin" / "hermes", "gateway", "run"), self.folder / "workspace"
        with (self.folder / "gateway.log").open("ab") as log:
            streams = {"stdin": asyncio.subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = await asyncio.create_subprocess_exec(*command, env=environment, cwd=workspace, **streams)

    async def stop(self):
        process, self.process = self.process, None
        if process and process.returncode is None:
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), STOPPING_TIME)
            except TimeoutError:
                process.kill()
                await process.wait()
