## The unit tests of src/bytecode.
