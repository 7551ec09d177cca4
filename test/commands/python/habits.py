"""Does what its first argument names."""
import atexit
import ctypes
import os
import signal
import sys
import threading
import time

kept = []


def extension():
    return ctypes.CDLL(os.environ["EXTENSION"])


def start_mpi():
    """As mpi4py does, it finalises after the interpreter has shut down."""
    library = extension()
    ctypes.pythonapi.Py_AtExit(library.finish)
    return library, library.start()


def small_objects():
    table = [None] * 200_000
    for index in range(len(table)):
        table[index] = bytes(167)  # 200 bytes each
    shrunk = [None] * 100_000
    for index in range(len(shrunk)):
        shrunk[index] = bytearray(4000)
        del shrunk[index][199:]  # down to 200 bytes
    kept.extend([table, shrunk])


def größe():
    kept.append(bytearray(3 << 20))  # in a function with a wide name


def produce():
    yield bytearray(5 << 20)  # in a generator


def in_thread():
    kept.extend(produce())
    größe()


def threads():
    thread = threading.Thread(target=in_thread)
    thread.start()
    thread.join()


def called_back():
    extension().take(7 << 20)
    return 0


def mixed():
    extension().call_back(ctypes.CFUNCTYPE(ctypes.c_int)(called_back))


def compiled_again():
    for number in range(40):
        exec(compile("kept.append(bytearray(1 << 20))", f"made{number:02}.py", "exec"))


def descend(depth):
    return descend(depth - 1) if depth else kept.append(bytearray(9 << 20))  # at the bottom


def deep():
    descend(900)


def killed():
    kept.append(bytearray(20 << 20))  # before the signal
    os.kill(os.getpid(), signal.SIGKILL)


def crash():
    extension().crash()  # with the GIL released


def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        sum(range(1000))


def busy():
    compute(0.6)


def asleep():
    print("ready 0", os.getpid(), flush=True)
    while not os.path.exists("go"):
        time.sleep(0.5)  # between looks


def meet_once(library):
    library.barrier()


def meet_twice(library):
    library.barrier()
    library.barrier()


def barriers():
    library, _ = start_mpi()
    for _ in range(300):
        meet_once(library)
        meet_twice(library)


def hang():
    library, rank = start_mpi()
    if rank == 1:
        library.receive(42)  # nobody sends it


def check(fails):
    if fails:
        raise ValueError("negative density")


def checkpoint():
    compute(2)
    sys.stdout.write("saved\n")


def raises(who, *then):
    library, rank = start_mpi()
    if rank == 1 and "checkpoint" in then:
        atexit.register(checkpoint)
    if "collective" in then:
        atexit.register(library.receive, 7)
    if "abort" in then:
        sys.excepthook = lambda *_: library.give_up()
    check(who in ("all", str(rank)))  # may raise
    library.barrier()  # after the check


def raises_alone():
    check(True)


globals()[sys.argv[1]](*sys.argv[2:])
