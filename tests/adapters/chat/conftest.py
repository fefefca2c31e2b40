import pytest

from tests.adapters.chat.listener import Listener
from tests.standins.platforms import standin_for


@pytest.fixture
async def chat(platform):
    async with standin_for(platform) as standin:
        yield standin
    assert standin.violations == []


@pytest.fixture
def ana(chat):
    return chat.user("ana")


@pytest.fixture
def direct(chat, ana):
    return chat.direct(ana)


@pytest.fixture
async def listener(chat):
    """It can send, and listens once it is started."""
    listener = Listener(chat)
    yield listener
    await listener.stop()


@pytest.fixture
async def bot(listener):
    return await listener.start()
