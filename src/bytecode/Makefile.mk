## The sources of src/bytecode.
