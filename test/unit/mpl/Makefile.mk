## The unit tests of src/mpl.
