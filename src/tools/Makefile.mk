## The sources of src/tools.
