"""Writing to a WebSocket in order, from code that cannot wait."""

from contextlib import suppress


async def write_frames(socket, frames):
    """Send each item of the queue `frames` as JSON. A number closes the socket with that code."""
    with suppress(ConnectionError):
        while not isinstance(frame := await frames.get(), int):
            await socket.send_json(frame)
        await socket.close(code=frame)
