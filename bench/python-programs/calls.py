"""Makes calls and next to nothing else. Its argument is of the function."""
import sys


def fibonacci(number: int) -> int:
    return number if number < 2 else fibonacci(number - 1) + fibonacci(number - 2)


print(fibonacci(int(sys.argv[1])))
