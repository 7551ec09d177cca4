"""Makes and drops numpy arrays of 800 and 4,000 bytes. Its argument is the number of turns."""
import sys

import numpy

values = numpy.ones(100)
for _ in range(int(sys.argv[1])):
    tripled = values * 2.0 + values
    ones = numpy.zeros(500) + 1.0
    values = tripled / 3.0
