"""Holds objects of several sizes, a kind to a line. With an argument, it prints tracemalloc's bytes for each line."""
import sys
import tracemalloc

if sys.argv[1:]:
    tracemalloc.start()
floats = [float(number) for number in range(500_000)]
strings = [f"{number:40}" for number in range(200_000)]
records = [{"id": number, "place": (number, -number)} for number in range(100_000)]
rows = [[0] * 100 for _ in range(20_000)]
buffers = [bytearray(100_000) for _ in range(200)]
if sys.argv[1:]:
    for statistic in tracemalloc.take_snapshot().statistics("lineno"):
        print(statistic.traceback[0].lineno, statistic.size)
