## The unit tests of src/census.
