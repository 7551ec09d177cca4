## The unit tests of src/tools.
