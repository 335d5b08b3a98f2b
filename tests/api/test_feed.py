from controller.api.feed import Feed


async def test_a_slow_reader_gets_every_event_and_never_a_state_older_than_one():
    feed = Feed()
    feed.show("state", 0)
    with feed.follow(("state", "event"), backlog=10) as follower:
        for number in (1, 2):
            feed.show("state", number)
            feed.show("figures", number)
            feed.announce(number)
        assert [await follower.next() for _ in range(3)] == [("state", "2"), ("event", "1"), ("event", "2")]
        feed.show("state", 2)
        feed.announce(3)
        assert await follower.next() == ("event", "3")


async def test_beyond_its_backlog_a_reader_loses_the_oldest_events_but_not_the_state():
    feed = Feed()
    feed.show("state", 0)
    with feed.follow(("state", "event"), backlog=3) as follower:
        for number in range(5):
            feed.announce(number)
        assert follower.overflowed
        assert [await follower.next() for _ in range(3)] == [("state", "0"), ("event", "3"), ("event", "4")]
