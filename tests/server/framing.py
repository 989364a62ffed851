"""usage: framing.py SOCKET_URL     Tries the WebSocket's framing with a client that shares no code with ours."""

import asyncio
import json
import sys
import unittest

from websockets.legacy.client import connect  # The newer client cannot write single frames.

URL = sys.argv.pop()
HELLO = json.dumps({"type": "hello", "version": 1, "hand": "framing-test", "codecs": ["jpeg", "png"], "name": "李明"},
                   ensure_ascii=False)


async def next_of(socket, kind):
    async for data in socket:
        if isinstance(data, str) and (message := json.loads(data))["type"] == kind:
            return message
    raise AssertionError(f"closed before any {kind}")


class Framing(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.socket = await connect(URL, max_queue=None)
        self.addAsyncCleanup(self.socket.close)

    async def test_fragments_may_split_a_character_and_have_a_ping_between_them(self):
        data = HELLO.encode()
        cut = data.index("李".encode()) + 1
        await self.socket.write_frame(False, 1, data[:cut])
        await asyncio.wait_for(await self.socket.ping(b"between"), 60)
        await self.socket.write_frame(False, 0, b"")
        await self.socket.write_frame(True, 0, data[cut:])
        people = (await next_of(self.socket, "people"))["people"]
        self.assertIn("李明", [person["name"] for person in people])

    async def test_a_close_is_answered_with_its_own_code(self):
        await self.socket.send(HELLO)
        await next_of(self.socket, "welcome")
        await self.socket.close(1000, "done")
        self.assertEqual(self.socket.close_code, 1000)

    async def test_a_refusal_has_its_code_and_reason(self):
        await self.socket.send(HELLO.replace('"version": 1', '"version": 99'))
        await self.socket.wait_closed()
        self.assertEqual(self.socket.close_code, 4001)
        self.assertIn("version 1", self.socket.close_reason)

    async def test_compression_is_declined(self):
        self.assertEqual(self.socket.extensions, [])


unittest.main()
