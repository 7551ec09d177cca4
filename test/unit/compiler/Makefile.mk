## The unit tests of src/compiler.
