import random


def bouncy_taps(count, seed=5):
    """Taps of 30 to 200 ms that chatter for up to 8 ms at each end: `#` is a closed millisecond, `.` an open one."""
    rng = random.Random(seed)

    def chatter():
        return "".join(rng.choices("#.", k=rng.randint(0, 8)))

    lengths_ms = [30, 200, *(rng.randint(30, 200) for _ in range(count - 2))]
    return "".join(chatter().ljust(ms - 8, "#") + chatter().ljust(8, "#")[::-1] + "." * 40 for ms in lengths_ms)
