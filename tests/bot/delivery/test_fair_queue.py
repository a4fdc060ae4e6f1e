import asyncio

from bot.delivery.fair_queue import FairQueue
from bot.delivery.message import Lane


def served(meanwhile, turns_each=1):
    """The order in which lanes 0 to 4 get their turns, if `meanwhile` runs during the first."""
    line, order = FairQueue(1), []

    async def lane(number):
        for _ in range(turns_each):
            async with line.turn(Lane(number)):
                order.append(number)
                await asyncio.sleep(0)

    async def lanes():
        tasks = [asyncio.create_task(lane(number)) for number in range(5)]
        await asyncio.sleep(0)
        meanwhile(line, tasks)
        await asyncio.wait(tasks, timeout=60)

    asyncio.run(lanes())
    return order


def test_lanes_are_served_in_the_order_in_which_they_came():
    assert served(lambda line, tasks: None, turns_each=2) == [0, 1, 2, 3, 4] * 2


def test_a_hurried_lane_goes_first_for_its_turns_and_no_more():
    order = served(lambda line, tasks: line.hurry(Lane(4), turns=2), turns_each=3)
    assert order[:10] == [0, 4, 1, 4, 2, 3, 0, 1, 4, 2]


def test_a_lane_that_is_cancelled_waiting_or_served_holds_no_one_up():
    assert served(lambda line, tasks: [tasks[n].cancel() for n in (0, 2)]) == [0, 1, 3, 4]


def test_a_lane_that_names_its_time_stands_among_those_that_came_then():
    queue, order = FairQueue(1), []

    async def lane(number, since):
        async with queue.turn(Lane(number), since):
            order.append(number)
            await asyncio.sleep(0)

    async def lanes():
        await asyncio.gather(*(lane(*each) for each in enumerate((10, 20, 40, 30, 15))))

    asyncio.run(lanes())
    assert order == [0, 4, 1, 3, 2]


def test_a_lane_is_brought_forward_only_from_the_place_that_it_has_now():
    assert served(lambda line, tasks: line.bring_forward(Lane(3))) == [0, 3, 1, 2, 4]
    in_hand = served(lambda line, tasks: line.bring_forward(Lane(0)), turns_each=2)
    assert in_hand == [0, 1, 2, 3, 4] * 2
