## The sources of src/census.
