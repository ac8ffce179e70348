import pytest

from sandbox import Scheduler, Signal, all_of, race, wait


@pytest.fixture
def scheduler():
    return Scheduler()


def guarded(log, name, word):
    try:
        result = yield word
        log.append(f"{name} went on")
        return result
    finally:
        log.append(f"{name} cleaned up")


def after(seconds, result):
    if seconds:
        yield wait(seconds)
    if isinstance(result, Exception):
        raise result
    return result


def test_a_child_costs_no_time_and_no_frame(scheduler):
    def parent():
        return (yield after(0, 1)) + (yield from after(0, 2)) + sum((yield all_of(after(0, 4), after(0, 8))))

    assert scheduler.start(parent()).result == 15


def test_the_earliest_wins_a_race_inside_one_frame(scheduler):
    def parent():
        return (yield race(wait(0.15), wait(0.05))), scheduler.now

    task = scheduler.start(parent())
    scheduler.advance(0.2)
    assert task.result == ((1, None), 0.05)


def test_losers_are_cleaned_up_before_the_parent_goes_on(scheduler):
    log = []
    task = scheduler.start(guarded(log, "parent", race(guarded(log, "loser", wait(2)), after(1, "won"))))
    scheduler.advance(3)
    assert log == ["loser cleaned up", "parent went on", "parent cleaned up"]
    assert task.result == (1, "won")


def test_an_instant_winner_keeps_the_others_from_starting(scheduler):
    log = []
    task = scheduler.start(guarded([], "parent", race(after(0, "won"), guarded(log, "loser", wait(1)))))
    assert (task.result, log) == ((0, "won"), [])


def test_all_of_gives_results_in_the_order_written(scheduler):
    task = scheduler.start(guarded([], "parent", all_of(after(2, "a"), after(1, "b"))))
    scheduler.advance(1.5)
    assert not task.done
    scheduler.advance(0.5)
    assert task.result == ["a", "b"]
    assert scheduler.start(guarded([], "parent", all_of())).result == []


def test_cancelling_cleans_up_children_first(scheduler):
    log = []
    inner = guarded(log, "child", all_of(guarded(log, "grandchild", None)))
    task = scheduler.start(guarded(log, "parent", inner))
    task.cancel()
    task.cancel()
    scheduler.advance(1)
    assert log == ["grandchild cleaned up", "child cleaned up", "parent cleaned up"]
    assert (task.done, task.result) == (True, None)


def test_a_task_started_and_cancelled_in_one_frame_takes_no_step(scheduler):
    log = []

    def starter():
        yield
        scheduler.start(guarded(log, "kept", None))
        scheduler.start(guarded(log, "dropped", None)).cancel()

    scheduler.start(starter())
    scheduler.advance(0.1)
    assert log == ["dropped cleaned up"]
    scheduler.advance(0.1)
    assert log == ["dropped cleaned up", "kept went on", "kept cleaned up"]


@pytest.mark.parametrize("wrap", [lambda child: child, lambda child: race(child, wait(5))])
def test_a_task_may_cancel_itself_or_its_parent(scheduler, wrap):
    log = []

    def quitter():
        yield
        task.cancel()
        yield guarded(log, "too late", None)

    task = scheduler.start(guarded(log, "parent", wrap(guarded(log, "child", quitter()))))
    scheduler.advance(1)
    scheduler.advance(9)
    assert log == ["child cleaned up", "parent cleaned up"]


def test_an_exception_cancels_siblings_and_is_reported_with_its_line(scheduler):
    log = []
    group = all_of(guarded(log, "sibling", wait(2)), after(1, KeyError("lost")))
    task = scheduler.start(guarded(log, "parent", group))
    bystander = scheduler.start(after(2, "fine"))
    with pytest.raises(KeyError, match=r"test_tasks\.py, line \d+"):
        scheduler.advance(3)
    assert log == ["sibling cleaned up", "parent cleaned up"]
    assert (task.done, bystander.result, scheduler.now) == (True, "fine", 3)


def test_a_parent_can_catch_what_a_child_raises(scheduler):
    def parent():
        try:
            yield race(after(1, KeyError()), wait(2))
        except KeyError:
            return scheduler.now

    task = scheduler.start(parent())
    scheduler.advance(3)
    assert task.result == 1


@pytest.mark.filterwarnings("error")
def test_yielding_while_cancelled_is_an_error(scheduler):
    def stubborn():
        try:
            yield
        finally:
            yield wait(1)

    log = []
    task = scheduler.start(guarded(log, "parent", stubborn()))
    with pytest.raises(RuntimeError, match=r"test_tasks\.py, line \d+: a cancelled behaviour can't yield"):
        task.cancel()
    assert log == ["parent cleaned up"]


@pytest.mark.parametrize(
    ("thing", "cure"),
    [(0.5, r"yield wait\(0\.5\)"), (after, r"yield after\("), ([1], "all_of"), ("soon", "dt = yield")],
)
def test_a_wrong_yield_shows_the_right_way(scheduler, thing, cure):
    with pytest.raises(RuntimeError, match=cure):
        scheduler.start(guarded([], "parent", thing))


def test_starting_a_function_shows_the_right_way(scheduler):
    with pytest.raises(TypeError, match=r"`after\(\)`"):
        scheduler.start(after)


@pytest.mark.parametrize(
    "word", [lambda: wait(0), lambda: wait(1e-12), lambda: after(0, 0), lambda: race(after(0, 0))]
)
def test_a_loop_in_which_no_time_passes_is_stopped(scheduler, word):
    def spinner():
        while True:
            yield word()

    with pytest.raises(RuntimeError, match="100,000 times"):
        scheduler.start(spinner())
        scheduler.advance(1)


def test_two_signals_that_fire_each_other_are_stopped(scheduler):
    ping, pong = Signal(), Signal()

    def player(hears, answers):
        while True:
            yield hears
            answers.fire()

    scheduler.start(player(ping, pong))
    scheduler.start(player(pong, ping))
    with pytest.raises(RuntimeError, match="100,000 times"):
        ping.fire()


def test_yielding_a_task_waits_for_it_and_gives_its_result():
    def cook():
        yield wait(2)
        return "soup"

    def guest(meal):
        first = yield meal
        return first, scheduler.now, (yield from meal)

    scheduler = Scheduler()
    eating = scheduler.start(guest(scheduler.start(cook())))
    scheduler.advance(3)
    assert eating.result == ("soup", 2, "soup")


def test_an_awaited_tasks_error_reaches_the_waiter_and_cancelling_it_gives_none():
    def cook():
        yield wait(2)
        raise KeyError

    def guest(meal):
        try:
            return (yield meal), "fed"
        except KeyError:
            return "hungry"

    scheduler = Scheduler()
    burnt, dropped = scheduler.start(cook()), scheduler.start(cook())
    guests = [scheduler.start(guest(meal)) for meal in (burnt, dropped)]
    dropped.cancel()
    scheduler.advance(3)
    assert [each.result for each in guests] == ["hungry", (None, "fed")]
