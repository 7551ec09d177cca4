## The unit tests of src/rts.
