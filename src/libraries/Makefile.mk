## The sources of src/libraries.
