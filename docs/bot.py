#!/usr/bin/python3
"""A painting bot: joins an inkpond room and paints a flower on its ink sheet.

usage: docs/bot.py LINK

LINK is the painters' link, such as http://127.0.0.1:8080/r/AKM7PX/. It needs the websockets package
(python3-websockets on Debian), and follows protocol/wire.md and protocol/ink.md.
"""

import asyncio
import json
import math
import secrets
import struct
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import websockets

Message = dict[str, Any]
Point = tuple[float, float]

SAMPLE_MS = 16
THUMBNAIL = 2  # a flag of an update


class Bot:
    def __init__(self, socket: Any) -> None:
        self.socket = socket
        self.sheet: Message = {}
        self.sent = 0  # the number of the last event
        self.shown = 0  # the number of the last event that the picture shows

    async def send(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def receive(self) -> None:
        """Takes one message. Every update must be acknowledged, or no more come."""
        data = await self.socket.recv()
        if isinstance(data, bytes):
            kind, flags, _patches, update, _sheet, _tick, shown = struct.unpack_from("<BBHIIII", data)
            if kind == 1:
                await self.send(type="ack", update=update)
                self.shown = self.shown if flags & THUMBNAIL else shown
            return
        message = json.loads(data)
        if message["type"] == "welcome":
            self.sent = message["applied"]
        elif message["type"] == "sheet":
            self.sheet = message
        elif message["type"] == "refused":
            raise SystemExit(f"The room says: {message['text']}")

    async def join(self, name: str) -> None:
        await self.send(type="hello", version=1, hand=secrets.token_hex(8), codecs=["jpeg", "png"], name=name)
        while not self.sheet:
            await self.receive()

    async def post(self, **event: Any) -> None:
        self.sent += 1
        await self.send(type="events", sheet=self.sheet["id"], first=self.sent, events=[event])
        while self.shown < self.sent:
            await self.receive()

    async def stroke(self, points: Iterable[Point], **tool: Any) -> None:
        """The paint takes its speed from `ms`, so a slow link does not change the line."""
        ms = 0
        for x, y in points:
            start = tool if ms == 0 else {}
            await self.post(op="down" if ms == 0 else "move", x=x, y=y, pressure=0.6, ms=ms, **start)
            ms += SAMPLE_MS
        await self.post(op="up", ms=ms)


def petal(centre: Point, length: float, angle: float) -> Iterator[Point]:
    for step in range(17):
        turn = (step / 16 - 0.5) * math.pi / 3
        radius = length * math.cos(3 * turn)
        yield centre[0] + radius * math.cos(angle + turn), centre[1] + radius * math.sin(angle + turn)


async def paint(link: str) -> None:
    room = link.split("#")[0].rstrip("/")
    async with websockets.connect(f"ws{room.removeprefix('http')}/ws") as socket:
        bot = Bot(socket)
        await bot.join("Flower bot")
        width, height = bot.sheet["width"], bot.sheet["height"]
        for number in range(5):
            outline = list(petal((width / 2, height / 2), height / 3, number * 2 * math.pi / 5))
            await bot.stroke(outline, tool="brush", color="#cc567c", load=0.4, size=0.45)
            await bot.stroke(outline, tool="liner")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].startswith(("http://", "https://")):
        raise SystemExit(__doc__)
    try:
        asyncio.run(paint(sys.argv[1]))
    except (OSError, websockets.WebSocketException) as error:
        raise SystemExit(f"Cannot paint there: {error}") from None
