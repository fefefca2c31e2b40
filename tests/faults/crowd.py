"""People who keep a gateway busy in many chats. They know only what the chat shows them, and remember what they did."""

import itertools
import re
from typing import NamedTuple

from tests.stage import id_of
from tests.standins.chat import Action
from tests.standins.messages import terminal

QUORUMS = {"ops": 1, "pair": 2, "brief": 1}
OPEN_CHATS = 12
MOST_UNANSWERED = 6
_REQUEST = re.compile(r"^Please (fix|plan|check) (job-\d+-)", re.MULTILINE)


class Request(NamedTuple):
    action: Action
    tag: str

    @property
    def is_answered(self):
        return self.tag in self.action.conversation.text


class Decision(NamedTuple):
    action: Action
    proposal_id: str
    kind: str
    """`approve`, `deny` or `edit`."""


class Crowd:
    def __init__(self, stage, chance):
        self.requests, self.decisions = [], []
        self.ledger = stage.workspace / ".ran"
        """Each command that needs approval adds its own line."""
        self._stage, self._chat, self._chance = stage, stage.chat, chance
        self._groups = {"ops": stage.channel, "pair": stage.chat.group(), "brief": stage.chat.group()}
        self._chats = [self._new_chat() for _ in range(OPEN_CHATS)]
        self._serial = itertools.count(1)
        self._unanswered = []
        self.ledger.touch()
        stage.model.respond_with(self._agent)
        channels = {
            name: {"id": group.channel_id, "trust": "L2", "approvals": {"quorum": {"change": QUORUMS[name]}}}
            for name, group in self._groups.items()
        }
        channels["brief"]["approvals"]["timeout"] = 1
        stage.configure(channels=channels, approvals={"timeout": 86_400}, limits={"messages_per_minute": 100_000})

    def stop_waiting(self):
        """After a kill: Slack and Discord never deliver a slash command again."""
        self._unanswered.clear()

    async def act(self):
        """One thing, once the gateway has nearly caught up."""
        await self._chat.wait_for(self._is_keeping_up, "the gateway to catch up")
        chance = self._chance
        if chance.random() < 0.1:
            self._chats[chance.randrange(OPEN_CHATS)] = self._new_chat()
        cards = [card for chat in self._chats for card in chat.cards]
        waiting = [card for card in cards if "Approve" in card.buttons]
        if waiting and chance.random() < 0.6:
            await self._decide(chance.choice(cards if chance.random() < 0.1 else waiting))
        else:
            await self._ask(chance.choice(self._chats))

    def _is_keeping_up(self):
        self._unanswered = [request for request in self._unanswered if not request.is_answered]
        return len(self._unanswered) < MOST_UNANSWERED

    async def _ask(self, where):
        tag, stage = self._tag(), self._stage
        text = self._chance.choice(
            [f"/run {self._command(tag)}", f"Please fix {tag}", f"Please plan {tag}", f"Please check {tag}"]
        )
        request = Request(await self._chat.say(self._chance.choice([stage.ana, stage.bo]), where, text), tag)
        self.requests.append(request)
        self._unanswered.append(request)

    async def _decide(self, card):
        if not any("Approve" in view.buttons for view in card.history):
            return
        stage, chance, proposal_id = self._stage, self._chance, id_of(card)
        (user,) = chance.choices([stage.ana, stage.bo, stage.cy, stage.eve], [6, 6, 6, 1])
        (kind,) = chance.choices(["approve", "deny", "edit"], [7, 1.5, 1.5])
        if user is stage.eve or (kind != "edit" and chance.random() < 0.5):
            kind = "approve" if kind == "edit" else kind
            action = await self._chat.click(user, card, kind.title())
        else:
            rest = f".1 {self._command(self._tag())}" if kind == "edit" else ""
            action = await self._chat.say(user, card.conversation, f"/{kind} {proposal_id}{rest}")
        self.decisions.append(Decision(action, proposal_id, kind))

    def _agent(self, request):
        if not (asked := _REQUEST.findall(request.text)):
            blocks = next(message for message in reversed(request.messages) if message["role"] == "assistant")
            return f"Finished {blocks['content'][0]['input']['reason']}"
        verb, tag = asked[-1]
        commands = {
            "fix": [self._command(tag)],
            "plan": [self._command(f"{tag}a"), "sleep 0.01", self._command(f"{tag}b")],
            "check": ["sleep 0.01"],
        }
        return [terminal(command, reason=tag) for command in commands[verb]]

    def _command(self, tag):
        return f"echo {tag} >> {self.ledger}; sleep 0.02"

    def _tag(self):
        return f"job-{next(self._serial)}-"

    def _new_chat(self):
        (name,) = self._chance.choices(list(self._groups), [3, 2, 1])
        return self._chat.thread(self._groups[name])
