import asyncio

from chat import eventually

from tabletop_rules.hosting import Courier, Host


def test_a_slow_message_goes_once_and_in_order_and_one_that_raises_goes_again():
    async def run():
        now, sent, release = [0], [], asyncio.Event()

        async def send(message, ref):
            if message.room == "slow":
                await release.wait()
            sent.append((message.room, message.id))
            if sent == [("faulty", 3)]:
                raise ConnectionError
            return "ref"

        courier = Courier(Host("sqlite://", pace=0, clock=lambda: now[0]), send)
        ticking = asyncio.create_task(courier.run(every=0.01))
        for room, line in [("slow", "new black-cat"), ("slow", "bot"), ("faulty", "new black-cat")]:
            assert await courier.handle(room, "Ann", "Ann", line) == []
        await eventually(lambda: sent)
        now[0] += 30
        await eventually(lambda: sent[1:])
        release.set()
        await eventually(lambda: sent[3:])
        await asyncio.sleep(0.1)
        ticking.cancel()
        assert sent == [("faulty", 3), ("faulty", 3), ("slow", 1), ("slow", 2)]

    asyncio.run(run())
